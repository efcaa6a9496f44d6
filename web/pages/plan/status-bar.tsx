import clsx from "clsx";
import { statusLook } from "#web/issue/icons.tsx";
import { FigureLink } from "./figure-link.tsx";

/** Finished work first, so that the bar fills from the left. */
const ORDER = ["closed", "in_review", "in_progress", "blocked"];
const rank = (status: string) => (ORDER.includes(status) ? ORDER.indexOf(status) : ORDER.length);

interface StatusBarProps {
  project: string;
  counts: Record<string, number>;
  figureOf: (status: string) => string;
  className?: string;
}

export function StatusBar({ project, counts, figureOf, className }: StatusBarProps) {
  const parts = Object.entries(counts).filter(([, count]) => count > 0);
  return (
    <div className={clsx("flex gap-0.5", className)}>
      {parts
        .sort(([a], [b]) => rank(a) - rank(b))
        .map(([status, count]) => {
          const { name, colour } = statusLook(status);
          return (
            <FigureLink
              key={status}
              project={project}
              figure={figureOf(status)}
              aria-label={`${name}: ${count}`}
              title={`${name}: ${count}`}
              style={{ flexGrow: count }}
              className={clsx("group flex h-6 min-w-1 basis-0 items-center", colour)}
            >
              <span
                className={clsx(
                  "h-1.5 w-full rounded-full bg-current group-hover:h-2.5",
                  status === "open" ? "opacity-25" : "opacity-80",
                )}
              />
            </FigureLink>
          );
        })}
    </div>
  );
}
