import { FACETS, type FacetId, type Group, groupRows } from "#web/list/facets.tsx";
import { type IssueRow, useLive } from "#web/live/store.ts";

export interface ListGroup extends Group {
  collapsed: boolean;
}

export interface RowItem {
  key: string;
  row: IssueRow;
}

export type ListItem = { key: string; group: ListGroup; row?: undefined } | RowItem;

export const isRowItem = (item: ListItem): item is RowItem => item.row !== undefined;

/** Closed issues start out of the way, unless they are being searched for. `toggled` flips a group's default. */
export function toGroups(rows: IssueRow[], grouping: FacetId, toggled: string[], narrowed: boolean): ListGroup[] {
  return groupRows(rows, FACETS[grouping], useLive.getState()).map((group) => {
    const byDefault = grouping === "status" && group.value === "closed" && !narrowed;
    return { ...group, collapsed: byDefault !== toggled.includes(toggleName(group, narrowed)) };
  });
}

/** Opening Closed and then searching must not close it, so the two defaults are flipped apart. */
export function toggleName({ value }: Group, narrowed: boolean): string {
  return value === "closed" && narrowed ? "closed-matches" : value || "none";
}

/** An issue with several labels is in several groups, so the group is part of its key. */
export function toItems(groups: ListGroup[], grouping: FacetId): ListItem[] {
  return groups.flatMap((group) => {
    const prefix = grouping === "label" ? `${group.value} ` : "";
    const rows = group.collapsed ? [] : group.rows.map((row) => ({ key: prefix + row.key, row }));
    return [{ key: `group ${group.value}`, group }, ...rows];
  });
}
