import clsx from "clsx";
import { Focus } from "lucide-react";
import { useId, useMemo, useState } from "react";
import { Priority, StatusIcon } from "#web/issue/icons.tsx";
import { IssueLink } from "#web/issue/open-issue.tsx";
import type { IssueRow } from "#web/live/store.ts";
import { Glow } from "#web/ui/glow.tsx";
import { neighboursOf, type View } from "./dependencies.ts";
import { isReady } from "./figures.ts";
import { layOut, NODE } from "./graph-layout.ts";
import { Viewport } from "./pan-and-zoom.tsx";
import type { Plan } from "./use-plan.ts";

interface NodeProps {
  row: IssueRow;
  /** How many of its neighbours are not drawn. */
  beyond: number;
  central: boolean;
  onCentre: () => void;
}

function Node({ row, beyond, central, onCentre }: NodeProps) {
  const ready = isReady(row);
  return (
    <>
      <IssueLink
        issue={row}
        title={row.title}
        draggable={false}
        className={clsx(
          "relative block size-full rounded-lg border bg-raised px-2.5 py-1.5 hover:border-accent",
          ready && "border-accent/60",
          central && "ring-2 ring-accent",
        )}
      >
        <Glow since={row.changedAt} />
        <span className="flex items-center gap-1.5 text-xs">
          <StatusIcon status={row.status} named />
          <span className="font-mono text-muted">{row.id}</span>
          <Priority priority={row.priority} />
          {ready && <span className="font-medium text-accent">Ready</span>}
        </span>
        <span className="mt-0.5 line-clamp-2 leading-4">{row.title}</span>
      </IssueLink>
      <button
        type="button"
        aria-label={`Show what is around ${row.id}`}
        title={beyond > 0 ? `${beyond} more linked to this issue` : "Show what is around this issue"}
        className="absolute top-1 right-1 flex h-6 min-w-6 items-center justify-center rounded-md text-muted text-xs hover:bg-hover"
        onClick={onCentre}
      >
        {beyond > 0 ? `+${beyond}` : <Focus className="size-3" />}
      </button>
    </>
  );
}

interface GraphProps {
  plan: Plan;
  view: View;
  width: number;
  onCentre: (id: string) => void;
}

export function Graph({ plan, view, width, onCentre }: GraphProps) {
  const arrow = useId();
  const [pointed, point] = useState<string>();
  // Most writes leave the links alone, and so the layout.
  const shape = JSON.stringify(view);
  const picture = useMemo(() => layOut(JSON.parse(shape), width), [shape, width]);
  const centre = picture.nodes.find(({ id }) => id === view.centre);
  const anchor = centre ? { x: centre.x + NODE.width / 2, y: centre.y + NODE.height / 2 } : { x: 0, y: 0 };

  return (
    <Viewport key={view.centre} width={picture.width} height={picture.height} anchor={anchor}>
      <svg aria-hidden="true" className="absolute size-full overflow-visible">
        <marker id={arrow} viewBox="0 0 8 8" refX={8} refY={4} markerWidth={5} markerHeight={5} orient="auto">
          <path d="M0,0L8,4L0,8Z" className="fill-muted" />
        </marker>
        {picture.edges.map(({ from, to, path }) => (
          <path
            key={`${from} ${to}`}
            d={path}
            fill="none"
            strokeWidth={1.5}
            markerEnd={`url(#${arrow})`}
            className={from === pointed || to === pointed ? "stroke-accent" : "stroke-muted/50"}
          />
        ))}
      </svg>
      <ul aria-label="Linked issues">
        {picture.nodes.map(({ id, x, y }) => {
          const row = plan.byId.get(id);
          const beyond = neighboursOf(plan.links, id).filter((other) => !view.ids.includes(other)).length;
          return (
            <li
              key={id}
              style={{ left: x, top: y, ...NODE }}
              className="absolute"
              onPointerEnter={() => point(id)}
              onPointerLeave={() => point(undefined)}
            >
              {row && <Node row={row} beyond={beyond} central={id === view.centre} onCentre={() => onCentre(id)} />}
            </li>
          );
        })}
      </ul>
    </Viewport>
  );
}
