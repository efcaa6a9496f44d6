import type { Answer } from "#shared/events.ts";
import { answerDraft, type DraftName, noteDraft } from "#web/live/draft-names.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { readStored, storedNames, useStored, useStoredNames, writeStored } from "#web/live/stored.ts";

/** Text that td does not have yet. It survives navigation, reloads and outages. */

export const readDraft = (name: DraftName) => readStored(`draft:${name}`);
export const writeDraft = (name: DraftName, text: string) => writeStored(`draft:${name}`, text);

export function useDraft(name: DraftName): { text: string; set: (text: string) => void } {
  const [text, set] = useStored(`draft:${name}`);
  return { text, set };
}

/** Drops `sent` once it is safely with td, and keeps whatever was typed after it meanwhile. */
export function discardDraft(name: DraftName, sent: string): void {
  const current = readDraft(name);
  if (current.startsWith(sent)) writeDraft(name, current.slice(sent.length).trimStart());
}

/** The questions to which an answer has been begun. */
export const useBegunQuestions = (issue: IssueRef) => useStoredNames(`draft:${answerDraft(issue, "")}`);

/** The answers, and the note, that have been typed and not sent. */
export function unsentAnswers(issue: IssueRef): Array<Answer & { draft: DraftName }> {
  const answers = storedNames(`draft:${answerDraft(issue, "")}`).map((question) => ({
    question,
    draft: answerDraft(issue, question),
  }));
  return [...answers, { question: "", draft: noteDraft(issue) }]
    .map((box) => ({ ...box, answer: readDraft(box.draft) }))
    .filter(({ answer }) => answer.trim());
}
