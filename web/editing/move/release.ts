import type { WriteResult } from "#shared/api.ts";
import type { ReleaseRequest } from "#shared/inputs.ts";
import { fromDrafts } from "#web/editing/sent-drafts.ts";
import { send } from "#web/live/client.ts";
import { reasonDraft } from "#web/live/draft-names.ts";
import { projectOf, sessionName } from "#web/live/hooks.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { optimistically } from "#web/live/optimistic.ts";
import { useLive } from "#web/live/store.ts";
import { toast } from "#web/ui/toast.tsx";

export const RELEASE_HINT = "Clears the claim, so that any agent can start it. It does not stop the agent.";

/** Takes an issue from In progress back to Open, provided that `holder` still holds it. */
export async function release(issue: IssueRef, request: ReleaseRequest): Promise<WriteResult> {
  const write = send(
    "POST /projects/:project/issues/:id/release",
    { params: issue, body: request },
    fromDrafts(request.reason ? [reasonDraft(issue)] : []),
  );
  const result = await optimistically(issue, { status: "open", implementer_session: null }, write);
  const { holder } = request;
  const state = useLive.getState();
  const agent = holder && !projectOf(state, issue.project)?.ownSessions.includes(holder);
  const warning =
    agent && `This does not stop the agent: ${sessionName(state, issue.project, holder)} can still submit.`;
  toast(`Released ${issue.id}. ${warning || "Any agent can start it."}`);
  return result;
}
