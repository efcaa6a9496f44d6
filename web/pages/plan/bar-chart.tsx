import clsx from "clsx";
import { scaleBand, scaleLinear } from "d3-scale";
import { FigureLink } from "./figure-link.tsx";
import type { Figure } from "./figures.ts";

const HEIGHT = 128;
const TOP = 16;
const BASE = HEIGHT - 20;
/** With more groups than this, only every other one is labelled. */
const ROOM_FOR_LABELS = 6;

export interface BarChartProps {
  project: string;
  /** A class for the first bar of each group, the second, and so on. */
  fills: string[];
  groups: Array<{ label: string; figures: Figure[] }>;
}

const percent = (value = 0) => `${value}%`;
const compact = new Intl.NumberFormat("en", { notation: "compact" });

/** Each bar carries its own number, so there is no axis. It fills its width without being measured. */
export function BarChart({ project, fills, groups }: BarChartProps) {
  const most = Math.max(1, ...groups.flatMap(({ figures }) => figures.map(({ rows }) => rows.length)));
  const y = scaleLinear([0, most], [BASE, TOP]);
  const outer = scaleBand(groups.keys(), [0, 100])
    .paddingInner(fills.length > 1 ? 0.2 : 0.35)
    .paddingOuter(0.15);
  const inner = scaleBand(fills.keys(), [0, outer.bandwidth()]).paddingInner(0.1);

  return (
    <svg aria-label="Bars" height={HEIGHT} className="w-full overflow-visible text-[11px] tabular-nums">
      <line x2="100%" y1={BASE} y2={BASE} className="stroke-line" />
      {groups.map(({ label, figures }, index) => (
        <g key={label}>
          {figures.map(({ id, name, rows: { length } }, place) => {
            if (length === 0) return null;
            const left = (outer(index) ?? 0) + (inner(place) ?? 0);
            const column = { x: percent(left), width: percent(inner.bandwidth()) };
            const top = Math.min(y(length), BASE - 2);
            return (
              <FigureLink key={id} project={project} figure={id} aria-label={`${name}: ${length}`} className="group">
                <title>{`${name}: ${length}`}</title>
                <rect
                  {...column}
                  height={BASE}
                  rx={2}
                  className="fill-transparent group-hover:fill-hover group-aria-[current]:fill-hover"
                />
                <rect {...column} y={top} height={BASE - top} rx={2} className={fills[place]} />
                <text
                  x={percent(left + inner.bandwidth() / 2)}
                  y={top - 4}
                  textAnchor="middle"
                  className={clsx("fill-muted", most > 99 && fills.length > 1 && "text-[9px] @max-lg:hidden")}
                >
                  {compact.format(length)}
                </text>
              </FigureLink>
            );
          })}
          {(groups.length <= ROOM_FOR_LABELS || (groups.length - index) % 2 === 1) && (
            <text
              x={percent((outer(index) ?? 0) + outer.bandwidth() / 2)}
              y={HEIGHT - 4}
              textAnchor="middle"
              className="fill-muted"
            >
              {label}
            </text>
          )}
        </g>
      ))}
    </svg>
  );
}
