import type { Answer } from "#shared/inbox.ts";
import { type IssueRef, keyOf } from "#web/live/request.ts";
import { draftNames, readDraft } from "#web/live/stored.ts";

/** The names of what the user is writing to an issue's agent. */

export const reasonDraft = (issue: IssueRef) => `reason:${keyOf(issue)}`;
export const noteDraft = (issue: IssueRef) => `note:${keyOf(issue)}`;
export const answerDraft = (issue: IssueRef, question: string) => `answer:${keyOf(issue)}:${question}`;

/** The answers, and the note, that have been typed and not sent. */
export function unsentAnswers(issue: IssueRef): Array<Answer & { draft: string }> {
  const answers = draftNames(answerDraft(issue, "")).map((question) => ({
    question,
    draft: answerDraft(issue, question),
  }));
  return [...answers, { question: "", draft: noteDraft(issue) }]
    .map((box) => ({ ...box, answer: readDraft(box.draft) }))
    .filter(({ answer }) => answer.trim());
}
