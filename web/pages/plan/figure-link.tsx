import { X } from "lucide-react";
import { type ComponentProps, useEffect, useMemo, useRef } from "react";
import { ProjectName } from "#web/issue/badges.tsx";
import { openIssue } from "#web/issue/open-issue.tsx";
import { ROW_HEIGHT, Row } from "#web/issue/row.tsx";
import { openKey, stepKeys, useCursor } from "#web/list/cursor.ts";
import { useCursorList } from "#web/list/cursor-list.ts";
import { sortRows } from "#web/list/sorting.ts";
import { keyOf, refOf } from "#web/live/issue-ref.ts";
import { hrefWith, setParams, useParam } from "#web/live/url.ts";
import { IconButton } from "#web/ui/button.tsx";
import { followOnClick } from "#web/ui/links.ts";
import { useShortcuts } from "#web/ui/shortcuts.ts";
import { VirtualList } from "#web/ui/virtual-list.tsx";
import { plural } from "#web/ui/words.tsx";
import { figureOf, usePlan } from "./use-plan.ts";

const NO_WORDS: string[] = [];

/** The figure that gets the focus back when its list closes. */
let opener: HTMLAnchorElement | undefined;

/** A number, bar or segment that leads to the issues it counts. It works inside SVG too. */
export function FigureLink({ project, figure, ...rest }: ComponentProps<"a"> & { project: string; figure: string }) {
  const key = keyOf({ project, id: figure });
  return (
    <a
      href={hrefWith({ figure: key })}
      aria-current={useParam("figure") === key || undefined}
      onClick={(event) =>
        followOnClick(event, () => {
          opener = event.currentTarget;
          setParams({ figure: key });
        })
      }
      {...rest}
    />
  );
}

function close(): void {
  setParams({ figure: null });
  opener?.focus();
}

/** The issues behind the chosen figure. */
export function FigureIssues({ figureKey }: { figureKey: string }) {
  const { project, id } = refOf(figureKey);
  const plan = usePlan(project);
  const open = useParam("issue");
  const figure = useMemo(() => figureOf(plan, id), [plan, id]);
  const rows = useMemo(() => sortRows(figure?.rows ?? [], "priority"), [figure]);
  const cursor = useCursor(rows, { open });
  const { step, listProps } = useCursorList(cursor, rows);
  useShortcuts("Plan", [
    ...stepKeys("issue", step),
    openKey("Open the issue", () => cursor.current && openIssue(cursor.current)),
    // An open issue's panel closes first.
    ...(open ? [] : [{ keys: ["Escape"], label: "Close the list of issues", run: close }]),
  ]);
  const frame = useRef<HTMLElement>(null);
  // The list comes after every project's tiles, which is too far to tab.
  useEffect(() => frame.current?.focus(), []);
  if (!figure) return null;

  return (
    <section
      ref={frame}
      tabIndex={-1}
      aria-label={figure.name}
      className="@container flex h-2/5 shrink-0 flex-col border-t shadow-overlay outline-none"
    >
      <header className="flex min-h-10 shrink-0 items-center gap-3 border-b pr-2 pl-4">
        <h2 className="truncate font-semibold">{figure.name}</h2>
        <span className="shrink-0 text-muted">{plural(rows.length, "issue")}</span>
        <ProjectName project={project} className="ml-auto text-muted" />
        <IconButton icon={X} label="Close list" onClick={close} />
      </header>
      <VirtualList {...listProps} label="Issues" itemHeight={ROW_HEIGHT}>
        {(row) => <Row row={row} words={NO_WORDS} current={row === cursor.current} />}
      </VirtualList>
    </section>
  );
}
