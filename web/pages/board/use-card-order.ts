import { sort } from "d3-array";
import { useMemo } from "react";
import type { BoardOrder } from "#shared/boards.ts";
import type { Filtered } from "#web/list/filtering.ts";
import type { IssueRow } from "#web/live/store.ts";
import { useParam, useParams } from "#web/live/url.ts";

export interface Cards {
  rows: IssueRow[];
  /** By id. Only a saved board has pins. */
  pinned: ReadonlySet<string>;
}

/** Closed work is history, so the latest comes first. What has only just been dropped there has no time yet. */
function withLatestClosedFirst(rows: IssueRow[]): IssueRow[] {
  const closed = rows.filter((row) => row.status === "closed");
  const latestFirst = sort(closed, (row) => -(row.closed ?? Number.MAX_SAFE_INTEGER));
  return rows.filter((row) => row.status !== "closed").concat(latestFirst);
}

/** The rows in the order of their cards: td's on a saved board, which also decides what is on it. */
export function useCardOrder({ rows, search }: Filtered, order: BoardOrder | undefined, backlog: boolean): Cards {
  const sorted = useParam("sort") !== "" || search.order !== undefined;
  // As in `td board show`, a backlog lists closed issues only when asked.
  const withClosed = useParams(["status"]).status.includes("closed") || !backlog;
  return useMemo(() => {
    if (!order) return { rows: sorted ? rows : withLatestClosedFirst(rows), pinned: new Set() };
    const byId = new Map(rows.filter((row) => withClosed || row.status !== "closed").map((row) => [row.id, row]));
    return {
      rows: [...order.pinned, ...order.rest].flatMap((id) => byId.get(id) ?? []),
      pinned: new Set(order.pinned),
    };
  }, [rows, order, sorted, withClosed]);
}
