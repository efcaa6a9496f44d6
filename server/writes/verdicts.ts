import type { Project } from "#server/projects/project.ts";
import { formatApprovedCode, parseApprovedCode } from "#server/timeline/approved-code.ts";
import { keepFiles, toApprovedCode } from "#server/work/approved.ts";
import type { Code } from "#server/work/review-data.ts";
import { notesOf } from "#server/work/sources.ts";
import type { WriteResult } from "#shared/api.ts";
import { inTwoSteps } from "./two-steps.ts";
import { type IssueWrite, type Write, writeIssue } from "./write.ts";

/** A verdict is on one version of the code, and that version is remembered. */

/** Passes on the code that the write is about to judge, if there is any. */
function judging(write: IssueWrite, use: (code: Code, id: string) => void): IssueWrite {
  return {
    ...write,
    send(td, before, code) {
      if (code) keepFiles(code);
      if (code) use(code, before.issue.id);
      return write.send(td, before);
    },
  };
}

/** In td, as a comment after the approval. */
export function writeApproval(project: Project, id: string, write: IssueWrite): Write<WriteResult> {
  if (!write.seen?.code) return writeIssue(project, id, write);
  let record = "";
  const approval = judging(write, (code) => {
    record = formatApprovedCode(toApprovedCode(code));
  });
  const comment: IssueWrite = {
    send: (td, { issue }) => td.addComment(issue.id, record),
    landed: (_, { comments }) => comments.some(({ text }) => parseApprovedCode(text)),
  };
  const half = `${id} is approved, but td has no record of which code that covers.`;
  return inTwoSteps(writeIssue(project, id, approval), writeIssue(project, id, comment), half);
}

/** In td-tower's notes, for the next round's comparison. */
export function writeRejection(project: Project, id: string, write: IssueWrite): Write<WriteResult> {
  const rejection = judging(write, ({ version }, id) =>
    notesOf(project).update(id, { rejected: { time: Date.now(), code: version } }),
  );
  return writeIssue(project, id, rejection);
}
