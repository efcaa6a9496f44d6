import type { History } from "./history.ts";
import type { Issue, Line, Writer } from "./truth.ts";

/** What the records of a history can tell, judged from the truth alone. */

const worked = ({ periods }: Issue, early: number, late = early) =>
  periods.some(({ from, to }) => from <= late && early <= to);

const isAtWork = (writer: Writer, time: number) => typeof writer !== "string" && worked(writer, time);

/** No other issue was in progress in its checkout at any time between these. */
const wasAlone = ({ issues }: History, issue: Issue, early: number, late = early) =>
  worked(issue, early, late) &&
  !issues.some((other) => other !== issue && other.checkout === issue.checkout && worked(other, early, late));

const wasSeenUncommitted = ({ issues }: History, { checkout, time, commit }: Line) =>
  issues
    .flatMap(({ snapshots }) => snapshots)
    .some((seen) => seen.checkout === checkout.path && seen.time > time && seen.time < (commit?.time ?? Infinity));

/** Whether the records lead to a line that the issue wrote. */
export function canTell(history: History, issue: Issue, line: Line): boolean {
  const { branch } = issue;
  const { commit, time } = line;
  // A deleted branch takes its commits along, unless they were merged.
  if (branch?.isDeleted && branch.landed === "squash") return !!branch.isLandedById;
  if (branch) return true;
  const wasSeen = wasSeenUncommitted(history, line);
  if (commit?.by === issue) {
    // What was seen lying there, written outside its rounds, looks like another's edit that the commit swept up.
    const isAll = history.lines.every((other) => other.commit !== commit || other.time === time);
    if (wasSeen && !worked(issue, time)) return commit.isSigned && isAll;
    if (commit.isSigned || wasAlone(history, issue, commit.time)) return true;
  }
  if (wasSeen) return wasAlone(history, issue, time);
  // Only the file's time is left.
  return !commit && wasAlone(history, issue, line.checkout.modified(line.path));
}

/** It named the file, and did not seem done with it: by committing it, and then ending that round. */
function leftTrace({ lines }: History, writer: Issue, { path, commit, time }: Line): boolean {
  const round = writer.periods.findLast(({ from }) => from <= time);
  const isEarlier = (line: Line) => line.path === path && line.commit?.by === writer && line.commit.time < time;
  const seemsDone =
    lines.some((line) => isEarlier(line) && (line.commit?.time ?? 0) >= (round?.from ?? 0)) &&
    !worked(writer, commit?.time ?? 0);
  return writer.logs.some((log) => log.includes(path)) && !seemsDone;
}

/**
 * Whether another's line leaves just the records that it would have left as the issue's own, so that only a warning on
 * all work would cover it.
 */
export function passesForOwn(history: History, issue: Issue, line: Line): boolean {
  const { writer, commit, checkout, time } = line;
  if (checkout !== issue.checkout) return false;
  // Somebody who has no issue in progress edits beside the agent.
  if (!isAtWork(writer, time) && worked(issue, time)) return true;
  if (!commit || wasSeenUncommitted(history, line)) return false;
  // Everybody commits under the same name, so a commit by somebody with no issue in progress may be the agent's.
  const seemsItsCommit =
    commit.by === issue || (!commit.isSigned && !isAtWork(commit.by, commit.time) && worked(issue, commit.time));
  // Nobody saw the line before that commit took it in, and nothing says that another issue had left it there.
  return seemsItsCommit && (typeof writer === "string" || !worked(writer, time) || !leftTrace(history, writer, line));
}

/** Another issue that names the file had begun before this line was committed, and was not over before it was written. */
const isContested = ({ issues }: History, { writer, path, time, commit }: Line) =>
  issues.some(
    (other) =>
      other !== writer &&
      other.logs.some((log) => log.includes(path)) &&
      worked(other, 0, commit?.time ?? Infinity) &&
      worked(other, time, Infinity),
  );

/** Whether nothing is in doubt: it had a worktree to itself, or everybody in its checkout committed under their name. */
export function isPlain(history: History, { checkout, branch }: Issue): boolean {
  if (branch?.isDeleted || branch?.stackedOn?.isDeleted) return false;
  const isOrderly = (line: Line) =>
    isAtWork(line.writer, line.time) &&
    line.commit?.by === line.writer &&
    line.commit.isSigned &&
    !isContested(history, line);
  return checkout !== history.main || history.lines.filter((line) => line.checkout === checkout).every(isOrderly);
}
