import { useEffect } from "react";
import { useLive } from "#web/live/store.ts";
import { useEntries } from "./entries.ts";
import { useNotifications } from "./notifications.ts";

/** The icon with a count on it is drawn here; the plain one is a file. */
function iconWith(count: number): string {
  const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 64 });
  const pen = canvas.getContext("2d");
  if (!pen) return "/favicon.svg";
  pen.fillStyle = "#5156d6";
  pen.roundRect(0, 0, 64, 64, 14);
  pen.fill();
  Object.assign(pen, { fillStyle: "#fff", font: "bold 46px sans-serif", textAlign: "center" });
  pen.fillText(count > 99 ? "99+" : String(count), 32, 48, 58);
  return canvas.toDataURL();
}

/** How much waits in all projects: in the sidebar, the tab's title and its icon. */
export function InboxBadge() {
  const { waiting } = useEntries(useLive((state) => state.projects));
  const count = waiting.length;
  useNotifications(waiting);
  useEffect(() => {
    document.title = count > 0 ? `(${count}) td-tower` : "td-tower";
    const icon = document.querySelector("link[rel=icon]");
    icon?.setAttribute("type", count > 0 ? "image/png" : "image/svg+xml");
    icon?.setAttribute("href", count > 0 ? iconWith(count) : "/favicon.svg");
  }, [count]);

  if (count === 0) return null;
  return (
    <span className="ml-auto rounded-full bg-accent-solid px-1.5 font-medium text-on-accent text-xs tabular-nums leading-4.5">
      {count}
    </span>
  );
}
