import type { Issue } from "#shared/td.ts";
import { effectsOf, epicFollows } from "#tracker/rules/moves.ts";
import { blockersOf, dependentsOf } from "./dependencies.ts";
import { isUnderWay } from "./notes.ts";
import { childrenOf, descendantsOf, findIssue, saveIssue, writeLog } from "./records.ts";
import type { Change } from "./view.ts";

/** Moves the epic above an issue that has just entered review or closed, if its other children allow. */
export function raiseEpic(change: Change, { status, parent_id }: Issue): Issue | undefined {
  const epic = parent_id ? findIssue(change, parent_id) : undefined;
  if (epic?.type !== "epic" || epic.status === status || epic.status === "closed") return;
  const children = childrenOf(change, epic.id);
  if (children.length === 0 || !epicFollows(status, children)) return;

  const [action, fields] = status === "closed" ? ["close", { status, closed_at: change.now }] : ["review", { status }];
  const moved = saveIssue(change, epic, fields, action);
  writeLog(change, epic.id, `Auto-cascaded to ${status} (all children complete)`);
  return moved;
}

/** Opens the blocked issues that waited only for this one, if it is closed. */
export function freeDependents(change: Change, blocker: Issue): Issue[] {
  const freed = dependentsOf(change, blocker.id).filter(
    ({ id, status }) => status === "blocked" && blockersOf(change, id).every((each) => each.status === "closed"),
  );
  return freed.map((dependent) => {
    const opened = saveIssue(change, dependent, { status: "open" }, "unblock");
    writeLog(change, opened.id, `Auto-unblocked (dependency ${blocker.id} closed)`);
    return opened;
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
