import type { WriteResult } from "#shared/api.ts";
import type { TransitionRequest } from "#shared/inputs.ts";
import type { Move } from "#shared/moves.ts";
import { TRANSITION_TARGETS, TRANSITIONS, type Transition } from "#shared/vocabulary.ts";
import { readDraft, unsentAnswers, writeDraft } from "#web/editing/drafts.ts";
import { fromDrafts } from "#web/editing/sent-drafts.ts";
import { forgetTicks } from "#web/editing/ticks.ts";
import { inWords, statusLook } from "#web/issue/icons.tsx";
import { hasCode } from "#web/live/api-error.ts";
import { send } from "#web/live/client.ts";
import { type DraftName, noteDraft, reasonDraft } from "#web/live/draft-names.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { optimistically } from "#web/live/optimistic.ts";
import { toast } from "#web/ui/toast.tsx";

export const transitionName = (name: string) => (name === "review" ? "Submit for review" : inWords(name));

export const isTransition = (name: string): name is Transition => TRANSITIONS.some((known) => known === name);

function reportCascades({ cascades }: WriteResult): void {
  for (const { id, title, status } of cascades) {
    const verb =
      status === "closed" ? "closed" : status === "open" ? "unblocked" : `moved to ${statusLook(status).name}:`;
    toast(`Also ${verb} ${id} “${title}”`);
  }
}

/** The moves after which an agent goes on, and reads their reason. */
export const carriesAnswers = (move: Move): move is "reject" | "unblock" => move === "reject" || move === "unblock";

/** Answers that the user has typed go with such a move, or the agent would go on without them. */
async function write(
  issue: IssueRef,
  name: Transition,
  request: TransitionRequest,
  remarkDrafts: DraftName[],
): Promise<WriteResult> {
  const { seen, reason = "", remarks, stillOpen } = request;
  const typed = [
    ...(reason && reason === readDraft(reasonDraft(issue)).trim() ? [reasonDraft(issue)] : []),
    ...remarkDrafts,
  ];
  const unsent = unsentAnswers(issue);
  if (!carriesAnswers(name) || unsent.length === 0) {
    return send(
      "POST /projects/:project/issues/:id/transitions/:name",
      { params: { ...issue, name }, body: request },
      fromDrafts(typed),
    );
  }
  const answers = [...unsent, { question: "", answer: reason }].filter(({ answer }) => answer);
  const drafts = fromDrafts([...unsent.map(({ draft }) => draft), ...typed]);
  const body = { seen, route: name, answers, remarks, stillOpen };
  return send("POST /projects/:project/issues/:id/answers", { params: issue, body }, drafts).catch((error) => {
    if (!hasCode(error, "partly_saved")) throw error;
    if (reason) keepReasonAsNote(issue);
    // They went with the move, which is made.
    for (const draft of remarkDrafts) writeDraft(draft, "");
    throw error;
  });
}

/** The move is made, so its reason must not wait for the next one. It is sent with what is left to send. */
function keepReasonAsNote(issue: IssueRef): void {
  const [note, reason] = [noteDraft(issue), reasonDraft(issue)];
  writeDraft(note, `${readDraft(note)}\n\n${readDraft(reason)}`.trim());
  writeDraft(reason, "");
}

/** Moves the issue on screen at once, then in td, and says what else td moved. */
export async function runTransition(
  issue: IssueRef,
  name: Transition,
  request: TransitionRequest,
  remarkDrafts: DraftName[] = [],
): Promise<WriteResult> {
  const result = await optimistically(
    issue,
    { status: TRANSITION_TARGETS[name] },
    write(issue, name, request, remarkDrafts),
  );
  if (request.seen.status === "in_review") forgetTicks(issue);
  reportCascades(result);
  return result;
}
