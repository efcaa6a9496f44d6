import clsx from "clsx";
import type { MouseEvent, ReactNode } from "react";
import { navigate } from "wouter/use-browser-location";
import { keyOf } from "#web/live/issue-ref.ts";
import { getParam, pageHref, useParam } from "#web/live/url.ts";
import { followOnClick } from "#web/ui/links.ts";

/** A line opens the file's source; a heading, or neither, opens it rendered. */
export interface Place {
  project: string;
  path: string;
  line?: number;
  heading?: string;
}

export function fileHref({ project, path, line, heading }: Place): string {
  const file = keyOf({ project, id: path });
  return pageHref("/context", { q: getParam("q"), file, line: line ? `${line}` : null, heading: heading ?? null });
}

/** Follows the page's own links, rendered Markdown's among them, without a reload. */
export function followLink(event: MouseEvent): void {
  const link = event.target instanceof Element && event.target.closest("a[href^='/context']");
  if (link) followOnClick(event, () => navigate(link.getAttribute("href") ?? ""));
}

/** The memory folder's name is long and says nothing. */
export const shortPath = (path: string) => path.replace(/^[~/].*\/projects\/[^/]+\/(?=memory\/)/, "");

export function PathName({ path, line }: Pick<Place, "path" | "line">) {
  return (
    <span title={path} className="min-w-0 font-mono text-xs">
      {shortPath(path)}
      {line && `:${line}`}
    </span>
  );
}

/** Opening a file narrows the lists, which moves their rows. */
const keepInView = (row: HTMLElement | null) => row?.scrollIntoView({ block: "nearest" });

/** One row of a list, which opens a file. */
export function FileRow({ place, className, children }: { place: Place; className?: string; children: ReactNode }) {
  const isOpen = useParam("file") === keyOf({ project: place.project, id: place.path });
  const isCurrent = (Number(useParam("line")) || undefined) === place.line && isOpen;
  return (
    <a
      href={fileHref(place)}
      ref={isCurrent ? keepInView : undefined}
      aria-current={isCurrent}
      className={clsx(
        "flex scroll-my-12 gap-2 px-3 py-1.5 hover:bg-hover aria-[current=true]:bg-accent-soft",
        className,
      )}
    >
      {children}
    </a>
  );
}
