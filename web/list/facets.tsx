import { Bot, Flag, Layers, Tag, Timer } from "lucide-react";
import type { ReactNode } from "react";
import { byName } from "#shared/order.ts";
import { PRIORITIES, TYPES } from "#shared/vocabulary.ts";
import { isDeferred, isOverdue } from "#web/issue/due-dates.ts";
import { epicOf } from "#web/issue/epic.ts";
import { inWords, ProjectDot, StatusIcon, statusLook, TypeIcon } from "#web/issue/icons.tsx";
import { agentsOf, itemsOf, projectOf, rowOf, sessionName } from "#web/live/hooks.ts";
import { refOf } from "#web/live/issue-ref.ts";
import type { IssueRow, LiveState } from "#web/live/store.ts";
import { dayOf } from "#web/ui/time.tsx";

/** A way to tell issues apart. Filters, groups and swimlanes are all made of these. */
export interface Facet {
  name: string;
  /** None, one or, for labels, several. */
  valuesOf: (row: IssueRow, state: LiveState) => string[];
  nameOf: (value: string, state: LiveState) => string;
  iconOf: (value: string) => ReactNode;
  /** Values that come first, in this order. The rest follow by name. */
  order?: (state: LiveState) => readonly string[];
}

const oneOrNone = (value: string | null | undefined) => (value ? [value] : []);
const asIs = (value: string) => value;

/** An agent's value is `project/session`, naming the first session of its chain. */
function agentOf({ project, implementer_session: session }: IssueRow, state: LiveState): string[] {
  return session ? [`${project}/${agentsOf(state, project).get(session)?.id ?? session}`] : [];
}

function marksOf(row: IssueRow): string[] {
  const today = row.due_date || row.defer_until ? dayOf(Date.now()) : "";
  const waiting = row.status !== "closed" && row.blockers.length > 0;
  const ready = row.status === "open" && !waiting;
  const marks = { ready, waiting, overdue: isOverdue(row, today), deferred: isDeferred(row, today), minor: row.minor };
  return Object.entries(marks).flatMap(([mark, applies]) => (applies ? [mark] : []));
}

export const FACETS = {
  status: {
    name: "Status",
    valuesOf: (row) => oneOrNone(row.status),
    nameOf: (status) => statusLook(status).name,
    iconOf: (status) => <StatusIcon status={status} />,
    order: () => ["in_progress", "open", "in_review", "blocked", "closed"],
  },
  project: {
    name: "Project",
    valuesOf: (row) => [row.project],
    nameOf: (id, state) => projectOf(state, id)?.name ?? id,
    iconOf: (id) => <ProjectDot project={id} />,
    order: (state) => state.projects.map(({ id }) => id),
  },
  epic: {
    name: "Epic",
    valuesOf: (row, state) => oneOrNone(epicOf(itemsOf(state, "rows", row.project), row)?.key),
    nameOf: (key, state) => rowOf(state, refOf(key))?.title ?? refOf(key).id,
    iconOf: () => <Layers className="text-muted" />,
  },
  priority: {
    name: "Priority",
    valuesOf: (row) => oneOrNone(row.priority),
    nameOf: asIs,
    iconOf: () => <Flag className="text-muted" />,
    order: () => PRIORITIES,
  },
  type: {
    name: "Type",
    valuesOf: (row) => oneOrNone(row.type),
    nameOf: inWords,
    iconOf: (type) => <TypeIcon type={type} />,
    order: () => TYPES,
  },
  label: {
    name: "Label",
    valuesOf: (row) => (row.labels.length > 1 ? [...new Set(row.labels)] : row.labels),
    nameOf: asIs,
    iconOf: () => <Tag className="text-muted" />,
  },
  sprint: {
    name: "Sprint",
    valuesOf: (row) => oneOrNone(row.sprint),
    nameOf: asIs,
    iconOf: () => <Timer className="text-muted" />,
  },
  agent: {
    name: "Agent",
    valuesOf: agentOf,
    nameOf: (key, state) => sessionName(state, refOf(key).project, refOf(key).id),
    iconOf: () => <Bot className="text-muted" />,
  },
  is: { name: "Is", valuesOf: marksOf, nameOf: inWords, iconOf: () => <Flag className="text-muted" /> },
} satisfies Record<string, Facet>;

export type FacetId = keyof typeof FACETS;

export const GROUPINGS = ["status", "project", "epic", "priority", "type", "label", "sprint", "agent"] as const;
export const FILTERS = ["status", "priority", "type", "is", "label", "epic", "sprint", "agent"] as const;

export interface Group {
  /** Empty for the issues that have no value. */
  value: string;
  name: string;
  rows: IssueRow[];
}

/** The groups that hold any row, in the facet's order. Rows keep theirs. */
export function groupRows(rows: IssueRow[], facet: Facet, state: LiveState): Group[] {
  const groups = new Map<string, Group>();
  for (const row of rows) {
    const values = facet.valuesOf(row, state);
    for (const value of values.length > 0 ? values : [""]) {
      const group = groups.get(value);
      if (group) group.rows.push(row);
      else groups.set(value, { value, name: groupName(facet, value, state), rows: [row] });
    }
  }
  const order = facet.order?.(state) ?? [];
  const rank = ({ value }: Group) => (order.includes(value) ? order.indexOf(value) : order.length + (value ? 0 : 1));
  return [...groups.values()].sort((a, b) => rank(a) - rank(b) || byName(a.name, b.name));
}

function groupName(facet: Facet, value: string, state: LiveState): string {
  return value ? facet.nameOf(value, state) : `No ${facet.name.toLowerCase()}`;
}
