import { useDraft } from "#web/editing/drafts.ts";
import { fromDrafts } from "#web/editing/sent-drafts.ts";
import { openIssue } from "#web/issue/open-issue.tsx";
import { send } from "#web/live/client.ts";
import { commentDraft } from "#web/live/draft-names.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { Button } from "#web/ui/button.tsx";
import { Failure } from "#web/ui/notice.tsx";
import { TextArea } from "#web/ui/text-area.tsx";
import { useWrite } from "#web/ui/use-write.ts";

/** A deleted issue is `locked`, and shows only a draft. */
export function CommentBox({ issue, locked }: { issue: IssueRef; locked: boolean }) {
  const name = commentDraft(issue);
  const draft = useDraft(name);
  const { error, pending, attempt } = useWrite(issue.id, () => openIssue(issue));
  const canPost = draft.text.trim() !== "" && !pending && !locked;
  function post(): void {
    const input = { params: issue, body: { text: draft.text } };
    if (canPost) void attempt(send("POST /projects/:project/issues/:id/comments", input, fromDrafts([name])));
  }

  if (locked && !draft.text) return null;
  return (
    <div className="mt-3 flex flex-col gap-2">
      <TextArea label="Comment" placeholder="Add a comment" value={draft.text} onChange={draft.set} onSubmit={post} />
      <Failure error={error} />
      <div className="flex items-center justify-between gap-3">
        <p className="text-muted text-xs">Agents see comments only when they run td comments.</p>
        <Button disabled={!canPost} onClick={post}>
          Add comment
        </Button>
      </div>
    </div>
  );
}
