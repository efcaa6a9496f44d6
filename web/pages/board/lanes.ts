import { byStatus } from "#web/issue/by-status.ts";
import { FACETS, type Facet, type Group, groupRows } from "#web/list/facets.tsx";
import { type IssueRow, useLive } from "#web/live/store.ts";

export const LANE_FACETS = ["project", "epic", "priority", "type", "label", "sprint", "agent"] as const;
export type LaneFacet = (typeof LANE_FACETS)[number];

interface Column {
  /** Empty for the backlog's one column, which holds every status. */
  status: string;
  count: number;
}

export interface Cell {
  rows: IssueRow[];
  /** How many more it holds than it shows. */
  more: number;
}

export interface Lane {
  value: string;
  name: string;
  count: number;
  collapsed: boolean;
  /** What to put in the URL's `toggled` to flip `collapsed`. */
  toggle: string;
  /** One for each column. */
  cells: Cell[];
}

export interface Grid {
  facet: LaneFacet | undefined;
  columns: Column[];
  lanes: Lane[];
}

/** A place in the grid, by index. In a drop, `index` is that of the card before which it fell. */
export interface Spot {
  lane: number;
  column: number;
  index: number;
}

export interface LaneOptions {
  facet: LaneFacet | undefined;
  toggled: string[];
  /** The lanes that show all their cards. */
  expanded: string[];
  /** A search or filter is set, so only lanes with matches are wanted, and none is folded away. */
  narrowed: boolean;
  /** The keys of rows that stay in sight wherever they are. */
  touched: ReadonlySet<string>;
}

/** A lane is as tall as its fullest cell, so one long cell would push every later lane out of sight. */
const SHOWN_IN_LANE = 6;
const CLOSED_SHOWN_IN_LANE = 3;

export const laneName = (value: string) => value || "none";

/** Lanes to drop in, although no card is there yet. */
function withEmptyLanes(groups: Group[], id: LaneFacet): Group[] {
  const facet: Facet = FACETS[id];
  const state = useLive.getState();
  const groupOf = (value: string, name: string) =>
    groups.find((group) => group.value === value) ?? { value, name, rows: [] };
  if (id === "project" || id === "agent") return groups;
  const fixed = facet.order?.(state).map((value) => groupOf(value, facet.nameOf(value, state)));
  return [...new Set(fixed ? [...fixed, ...groups] : [...groups, groupOf("", `No ${id}`)])];
}

function toLane({ value, name, rows }: Group, columns: Column[], options: LaneOptions, isLast: boolean): Lane {
  const { facet, toggled, expanded, narrowed, touched } = options;
  const isPast = (row: IssueRow) => row.status === "closed" && !touched.has(row.key);
  const finished = Boolean(facet) && !narrowed && rows.length > 0 && rows.every(isPast);
  const toggle = finished ? `finished ${laneName(value)}` : laneName(value);
  const collapsed = Boolean(facet) && finished !== toggled.includes(toggle);
  const whole = isLast || expanded.includes(laneName(value));

  const statuses = byStatus(rows);
  const cells = columns.map(({ status }) => {
    const all = statuses.get(status) ?? [];
    const most = status === "closed" ? CLOSED_SHOWN_IN_LANE : SHOWN_IN_LANE;
    const shown = collapsed ? [] : whole ? all : all.filter((row, index) => index < most || touched.has(row.key));
    return { rows: shown, more: all.length - shown.length };
  });
  return { value, name, count: rows.length, collapsed, toggle, cells };
}

export function toGrid(rows: IssueRow[], options: LaneOptions): Grid {
  const { facet, narrowed } = options;
  const columns = Array.from(byStatus(rows), ([status, { length }]) => ({ status, count: length }));

  const filled = facet ? groupRows(rows, FACETS[facet], useLive.getState()) : [{ value: "", name: "", rows }];
  const groups = facet && !narrowed ? withEmptyLanes(filled, facet) : filled;
  return {
    facet,
    columns,
    lanes: groups.map((group, index) => toLane(group, columns, options, index === groups.length - 1)),
  };
}

/** A backlog is a grid of one cell. */
export function toBacklog(rows: IssueRow[]): Grid {
  const count = rows.length;
  const lane = { value: "", name: "", count, collapsed: false, toggle: "", cells: [{ rows, more: 0 }] };
  return { facet: undefined, columns: [{ status: "", count }], lanes: [lane] };
}

export const rowsAt = ({ lanes }: Grid, { lane, column }: Omit<Spot, "index">) =>
  lanes[lane]?.cells[column]?.rows ?? [];
export const rowAt = (grid: Grid, spot: Spot) => rowsAt(grid, spot)[spot.index];
export const sameCell = (a: Spot, b: Omit<Spot, "index">) => a.lane === b.lane && a.column === b.column;

/** The cards column by column, which is the way that the cursor and a range of them run. */
export const placedCards = (grid: Grid) =>
  grid.columns.flatMap((_, column) =>
    grid.lanes.flatMap(({ value }, lane) =>
      rowsAt(grid, { lane, column }).map((row, index) => ({ key: `${value} ${row.key}`, row, lane, column, index })),
    ),
  );

/** Where a row's card is. With several labels it has several, and the one in the lane `near` is preferred. */
export function findCard({ lanes }: Grid, key: string, near?: string): Spot | undefined {
  let found: Spot | undefined;
  for (const [lane, { value, cells }] of lanes.entries()) {
    for (const [column, { rows }] of cells.entries()) {
      const index = rows.findIndex((row) => row.key === key);
      if (index >= 0 && (!found || value === near)) found = { lane, column, index };
    }
  }
  return found;
}
