import type { Move } from "#shared/moves.ts";
import { unsentAnswers } from "#web/editing/drafts.ts";
import type { IssueRef } from "#web/live/request.ts";
import { confirm } from "#web/ui/confirm.tsx";
import { carriesAnswers, transitionName } from "./transition.ts";

/** Asks about text that the user has typed. Throws on a no, and the text stays in its box. */
export async function confirmText(title: string, texts: string[], action: string): Promise<void> {
  const body = texts.map((text) => (
    <blockquote
      key={text}
      className="mt-2 max-h-60 overflow-y-auto whitespace-pre-wrap rounded-md border bg-subtle p-2.5"
    >
      {text}
    </blockquote>
  ));
  if (!(await confirm({ title, body, action }))) throw new Error("Nothing was sent. Your text is kept.");
}

/** For a move made where the answer boxes are not on screen. `others` is further text that it would leave behind. */
export async function askAboutAnswers(issue: IssueRef, move: Move, ...others: string[]): Promise<void> {
  const texts = [
    ...unsentAnswers(issue).map(({ question, answer }) => `${question}\n\n${answer}`.trim()),
    ...others,
  ].filter((text) => text.trim());
  if (texts.length === 0) return;
  const action = transitionName(move);
  if (carriesAnswers(move)) await confirmText(`Send your answer to ${issue.id} too?`, texts, `${action} and send it`);
  else if (move === "approve" || move === "close") {
    await confirmText(`You have not sent this to ${issue.id}`, texts, `${action} without it`);
  }
}
