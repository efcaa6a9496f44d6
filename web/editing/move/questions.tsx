import type { Move } from "#shared/moves.ts";
import { unsentAnswers } from "#web/editing/drafts.ts";
import { unsentRemarks } from "#web/editing/remarks.ts";
import { StatusIcon, statusLook } from "#web/issue/icons.tsx";
import { itemsOf } from "#web/live/hooks.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { useLive } from "#web/live/store.ts";
import { readStored, writeStored } from "#web/live/stored.ts";
import { confirm } from "#web/ui/confirm.tsx";
import { carriesAnswers, transitionName } from "./transition.ts";

/** What the user is asked before a move. */

const TOLD = "told-of-claims";

/** Says what starting from the browser does, until the user has once agreed. `subject` names what is being started. */
export async function agreesToClaim(subject: string): Promise<boolean> {
  if (readStored(TOLD)) return true;
  const agrees = await confirm({
    title: `Start ${subject} yourself?`,
    body: "Starting claims the work for this browser: no agent can start it until you release it by moving it back to Open. You are asked only this once.",
    action: "Claim and start",
  });
  if (agrees) writeStored(TOLD, "yes");
  return agrees;
}

/** td leaves an epic in review when a child is rejected, and would approve it over that child. Throws on a no. */
export async function confirmOverChildren(issue: IssueRef): Promise<void> {
  const rows = [...itemsOf(useLive.getState(), "rows", issue.project).values()];
  const unclosed = rows.filter((row) => row.parent_id === issue.id && row.status !== "closed");
  if (unclosed.length === 0) return;
  const children = unclosed.length === 1 ? "an unclosed child" : `${unclosed.length} unclosed children`;
  const body = (
    <ul className="flex flex-col gap-1.5">
      {unclosed.map(({ id, title, status }) => (
        <li key={id} className="flex items-center gap-2">
          <StatusIcon status={status} />
          <span className="shrink-0 font-mono text-muted text-xs">{id}</span>
          <span className="grow">{title}</span>
          <span className="shrink-0 text-muted text-xs">{statusLook(status).name}</span>
        </li>
      ))}
    </ul>
  );
  if (!(await confirm({ title: `Approve ${issue.id} over ${children}?`, body, action: "Approve anyway" }))) {
    throw new Error(`Nothing was approved: ${issue.id} has ${children}.`);
  }
}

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
    // Only a verdict carries them.
    ...(move === "close" ? unsentRemarks(issue).map(({ text }) => text) : []),
  ].filter((text) => text.trim());
  if (texts.length === 0) return;
  const action = transitionName(move);
  if (carriesAnswers(move)) await confirmText(`Send your answer to ${issue.id} too?`, texts, `${action} and send it`);
  else if (move === "approve" || move === "close") {
    await confirmText(`You have not sent this to ${issue.id}`, texts, `${action} without it`);
  }
}
