import clsx from "clsx";
import { useMemo } from "react";
import type { ProjectInfo } from "#shared/protocol.ts";
import { Priority, StatusIcon } from "#web/issue/icons.tsx";
import { useSearch } from "#web/list/search.ts";
import { sortRows } from "#web/list/sorting.ts";
import { useItems } from "#web/live/hooks.ts";
import { Notice } from "#web/ui/notice.tsx";
import { plural } from "#web/ui/words.tsx";

const SHOWN = 6;

/** What td makes of a query, as it is typed. */
export function QueryPreview({ project, query }: { project: ProjectInfo; query: string }) {
  const projects = useMemo(() => [project], [project]);
  const { matches, pending, errors } = useSearch(`?${query}`, projects);
  const rows = sortRows(useItems("rows", projects).filter(matches), "priority");
  const unclosed = rows.filter((row) => row.status !== "closed");
  const closed = rows.filter((row) => row.status === "closed");

  return (
    <section aria-label="Preview" aria-busy={pending} className="h-48 overflow-y-auto rounded-md bg-subtle p-2.5">
      {errors.length > 0 ? (
        <Notice tone="danger">{errors.join("\n")}</Notice>
      ) : (
        <>
          <p className="mb-1 text-muted text-xs">
            {pending ? "Asking td…" : `${plural(rows.length, "issue")}, ${closed.length} closed`}
          </p>
          <ul className={clsx(pending && "invisible")}>
            {[...unclosed, ...closed].slice(0, SHOWN).map(({ key, priority, status, title }) => (
              <li key={key} className="flex h-6 items-center gap-2">
                <Priority priority={priority} />
                <StatusIcon status={status} named />
                <span className="truncate">{title}</span>
              </li>
            ))}
          </ul>
        </>
      )}
    </section>
  );
}
