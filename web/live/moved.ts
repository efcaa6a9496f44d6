import type { Change } from "#shared/protocol.ts";
import { itemsOf } from "./hooks.ts";
import { type IssueRef, keyOf } from "./issue-ref.ts";
import type { LiveState } from "./store.ts";

/** When someone else last changed each issue's status. The user's own move is on screen before its change arrives. */
const movedAt = new Map<string, number>();

export function noteMoves(state: LiveState, change: Change): void {
  if (change.collection !== "rows" || change.initial) return;
  const { project } = change;
  const shown = itemsOf(state, "rows", project);
  for (const { id, status } of change.upsert) {
    const isOwn = state.overlays.some((overlay) => overlay.project === project && overlay.id === id);
    if (!isOwn && (shown.get(id)?.status ?? status) !== status) movedAt.set(keyOf({ project, id }), performance.now());
  }
}

export const timeSinceMove = (issue: IssueRef) => performance.now() - (movedAt.get(keyOf(issue)) ?? -Infinity);
