import { useEffect } from "react";
import { useLive } from "#web/live/store.ts";
import { useEntries, useEntrySources } from "./entries.ts";
import { useNotifications } from "./notifications.ts";
import { useSnoozeUpkeep } from "./snoozes.ts";

/** The icon with a count on it is drawn here; the plain one is a file. */
function iconWith(count: number): string {
  const text = count > 99 ? "99+" : String(count);
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64"><rect width="64" height="64" rx="14" fill="#5156d6"/>
    <text x="32" y="32" dy=".35em" text-anchor="middle" fill="#fff" font-family="sans-serif" font-weight="bold"
    font-size="${count > 99 ? 32 : 46}">${text}</text></svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/** How much waits in all projects: in the sidebar, the tab's title and its icon. */
export function InboxBadge() {
  const { waiting, snoozed } = useEntries(useEntrySources(useLive((state) => state.projects)));
  const count = waiting.length;
  useNotifications(waiting);
  useSnoozeUpkeep(snoozed);
  useEffect(() => {
    document.title = count > 0 ? `(${count}) td-tower` : "td-tower";
    const icon = document.querySelector("link[rel=icon]");
    icon?.setAttribute("href", count > 0 ? iconWith(count) : "/favicon.svg");
  }, [count]);

  if (count === 0) return null;
  return (
    <span className="ml-auto tabular-nums rounded-full bg-accent-solid px-1.5 font-medium text-on-accent text-xs leading-4.5">
      {count}
    </span>
  );
}
