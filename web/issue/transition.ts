import type { TransitionRequest, WriteResult } from "#shared/api.ts";
import { TRANSITION_TARGETS, TRANSITIONS, type Transition } from "#shared/vocabulary.ts";
import type { IssueRef } from "#web/live/request.ts";
import { optimistically, writeIssue } from "#web/live/writes.ts";
import { toast } from "#web/ui/toast.tsx";
import { inWords, statusLook } from "./icons.tsx";
import { confirmOverChildren } from "./unclosed-children.tsx";

export const transitionName = (name: string) => (name === "review" ? "Submit for review" : inWords(name));

export const isTransition = (name: string): name is Transition => TRANSITIONS.some((known) => known === name);

function reportCascades({ cascades }: WriteResult): void {
  for (const { id, title, status } of cascades) {
    const verb =
      status === "closed" ? "closed" : status === "open" ? "unblocked" : `moved to ${statusLook(status).name}:`;
    toast(`Also ${verb} ${id} “${title}”`);
  }
}

/** Moves the issue on screen at once, then in td, and says what else td moved. */
export async function runTransition(
  issue: IssueRef,
  name: Transition,
  request: TransitionRequest,
): Promise<WriteResult> {
  if (name === "approve") await confirmOverChildren(issue);
  const write = () => writeIssue(issue, "POST", `/transitions/${name}`, request);
  const result = await optimistically(issue, { status: TRANSITION_TARGETS[name] }, write);
  reportCascades(result);
  return result;
}
