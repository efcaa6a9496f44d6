import { shallow } from "zustand/shallow";
import { rowOf } from "./hooks.ts";
import type { IssueRef } from "./issue-ref.ts";
import { type Overlay, updateLive, useLive } from "./store.ts";

/** Each update costs a pass over all rows, so while many writes are under way their results are shown this often. */
export const BULK_PACE_MS = 300;

const overlays = new Set<Overlay>();
let publishing = false;

export const isBulkWriting = () => overlays.size > 10;

/** Hundreds of issues may be edited by one key, and are then shown in one update. */
function publishSoon(): void {
  if (publishing) return;
  publishing = true;
  queueMicrotask(() => {
    publishing = false;
    updateLive({ overlays: [...overlays] });
  });
}

function lift(overlay: Overlay): void {
  overlays.delete(overlay);
  publishSoon();
}

const settled: Overlay[] = [];

/** Lifts overlays together and in order, after a wait: a write's answer can overtake its change on the socket. */
function liftLater(overlay: Overlay): void {
  if (settled.push(overlay) > 1) return;
  setTimeout(() => {
    const batch = settled.splice(0);
    setTimeout(() => batch.forEach(lift), BULK_PACE_MS);
  }, BULK_PACE_MS);
}

const confirmedRow = ({ project, id }: IssueRef) => useLive.getState().confirmed.rows?.[project]?.get(id);

/** Shows `patch` on the issue's row at once, and takes it back if the write fails. */
export async function optimistically<Result>(
  issue: IssueRef,
  patch: Overlay["patch"],
  write: Promise<Result>,
): Promise<Result> {
  const overlay = { project: issue.project, id: issue.id, patch };
  const before = confirmedRow(issue);
  const shown = rowOf(useLive.getState(), issue);
  overlays.add(overlay);
  // A bulk move has shown each of its transitions in advance.
  if (!patch || !shallow(shown, { ...shown, ...patch })) publishSoon();
  try {
    const result = await write;
    if (overlays.size === 1 && confirmedRow(issue) !== before) lift(overlay);
    else liftLater(overlay);
    return result;
  } catch (error) {
    if (isBulkWriting()) liftLater(overlay);
    else lift(overlay);
    throw error;
  }
}
