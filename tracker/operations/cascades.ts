import type { Issue } from "#shared/td.ts";
import { effectsOf, epicFollows } from "#tracker/rules/moves.ts";
import { blockersOf, dependentsOf } from "./dependencies.ts";
import { isUnderWay } from "./notes.ts";
import type { Change } from "./project.ts";
import { childrenOf, descendantsOf, findIssue, saveIssue, writeLog } from "./records.ts";

/** Moves the epics above an issue that has just entered review or closed, as far as their other children allow. */
export function raiseEpics(change: Change, child: Issue): Issue[] {
  const { status } = child;
  const epic = child.parent_id ? findIssue(change, child.parent_id) : undefined;
  if (epic?.type !== "epic" || epic.status === status || epic.status === "closed") return [];
  const children = childrenOf(change, epic.id);
  if (children.length === 0 || !epicFollows(status, children)) return [];

  const closing = status === "closed";
  const moved = saveIssue(
    change,
    epic,
    closing ? { status, closed_at: change.now } : { status },
    closing ? "close" : "review",
  );
  writeLog(change, epic.id, `Auto-cascaded to ${status} (all children complete)`);
  return [moved, ...raiseEpics(change, moved)];
}

/** Opens the blocked issues that waited only for what is now closed. */
export function freeDependents(change: Change, closed: Issue): Issue[] {
  const isFree = ({ id, status }: Issue) =>
    status === "blocked" && blockersOf(change, id).every((blocker) => blocker.status === "closed");
  return dependentsOf(change, closed.id)
    .filter(isFree)
    .map((dependent) => {
      const freed = saveIssue(change, dependent, { status: "open" }, "unblock");
      writeLog(change, freed.id, `Auto-unblocked (dependency ${closed.id} closed)`);
      return freed;
    });
}

export function submitDescendants(change: Change, parent: Issue): Issue[] {
  return descendantsOf(change, parent)
    .filter(isUnderWay)
    .map((child) => {
      const submitted = saveIssue(change, child, effectsOf("review", child, change.session.id, change.now), "review");
      change.store.rework.remove({ issue_id: child.id });
      writeLog(change, child.id, `Cascaded review from ${parent.id}`);
      return submitted;
    });
}
