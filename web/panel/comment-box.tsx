import { useState } from "react";
import { useDraft } from "#web/editing/drafts.ts";
import { fromDrafts } from "#web/editing/sent-drafts.ts";
import { useWrites } from "#web/editing/use-writes.ts";
import { commentDraft } from "#web/live/draft-names.ts";
import { writeIssue } from "#web/live/optimistic.ts";
import type { IssueRef } from "#web/live/request.ts";
import { Button } from "#web/ui/button.tsx";
import { Failure } from "#web/ui/notice.tsx";
import { TextArea } from "#web/ui/text-area.tsx";

/** A deleted issue is `locked`, and shows only a draft. */
export function CommentBox({ issue, locked }: { issue: IssueRef; locked: boolean }) {
  const name = commentDraft(issue);
  const draft = useDraft(name);
  const [posting, setPosting] = useState(false);
  const { error, attempt } = useWrites(issue);
  const canPost = draft.text.trim() !== "" && !posting && !locked;
  async function post(): Promise<void> {
    if (!canPost) return;
    const { text } = draft;
    setPosting(true);
    await attempt(
      writeIssue("POST /projects/:project/issues/:id/comments", { params: issue, body: { text } }, fromDrafts([name])),
    );
    setPosting(false);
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
