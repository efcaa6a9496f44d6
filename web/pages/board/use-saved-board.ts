import { useQuery } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { type BoardOrder, placementBetween, withPlacement } from "#shared/boards.ts";
import type { SavedBoard } from "#web/list/saved-board/saved-board.ts";
import { send } from "#web/live/client.ts";
import { rowOf } from "#web/live/hooks.ts";
import { liveQuery, queryClient } from "#web/live/queries.ts";
import { useLive } from "#web/live/store.ts";

export interface Pins {
  /** Pins a card between its new neighbours. With neither, it goes after the last pin. */
  place: (id: string, above?: string, below?: string) => Promise<void>;
  unpin: (id: string) => Promise<void>;
}

type Reordering = (order: BoardOrder) => BoardOrder;

const NO_BOARD = { project: "", id: "" };

/** A saved board's order, with the user's own changes shown before td has made them. */
export function useSavedBoard(board: SavedBoard | undefined) {
  const { project, id: boardId } = board ?? NO_BOARD;
  const params = { project, board: boardId };
  const query = liveQuery("project", "GET /projects/:project/boards/:board", { params });
  const { data, error } = useQuery({ ...query, enabled: board !== undefined });
  const [pending, setPending] = useState<Reordering[]>([]);
  const order = useMemo(() => data && pending.reduce<BoardOrder>((now, change) => change(now), data), [data, pending]);

  async function write(saving: Promise<BoardOrder>, change: Reordering): Promise<void> {
    setPending((changes) => [...changes, change]);
    try {
      const saved = await saving;
      await queryClient.cancelQueries(query);
      queryClient.setQueryData(query.queryKey, (before) => before && { ...before, ...saved });
    } finally {
      setPending((changes) => changes.filter((other) => other !== change));
    }
  }

  const isClosed = (id: string) => rowOf(useLive.getState(), { project, id })?.status === "closed";
  const pins: Pins | undefined = order && {
    place(id, above, below) {
      const placement = placementBetween(order, id, above, below);
      const input = { params: { ...params, id }, body: { after: placement.after } };
      const saving = send("PUT /projects/:project/boards/:board/pins/:id", input);
      return write(saving, (now) => withPlacement(now, placement, isClosed));
    },
    // Only td knows where the query puts it.
    unpin: (id) =>
      write(
        send("DELETE /projects/:project/boards/:board/pins/:id", { params: { ...params, id } }),
        ({ pinned, rest }) => ({
          pinned: pinned.filter((other) => other !== id),
          rest: pinned.includes(id) ? [id, ...rest] : rest,
        }),
      ),
  };
  return { order, pins, pending, error, incomplete: data?.incomplete };
}
