import { useMutation } from "@tanstack/react-query";
import { type IssueRef, keyOf } from "#web/live/request.ts";
import { writeIssue } from "#web/live/writes.ts";
import { Button } from "#web/ui/button.tsx";
import { Failure } from "#web/ui/notice.tsx";
import { useDraft } from "#web/ui/stored.ts";
import { TextArea } from "#web/ui/text-area.tsx";

export function CommentBox({ issue }: { issue: IssueRef }) {
  const draft = useDraft(`comment:${keyOf(issue)}`);
  const posting = useMutation({
    mutationFn: async (text: string) => {
      await writeIssue(issue, "POST", "/comments", { text });
      draft.discard(text);
    },
  });
  const canPost = draft.text.trim() !== "" && !posting.isPending;
  const post = () => canPost && posting.mutate(draft.text);

  return (
    <div className="mt-3 flex flex-col gap-2">
      <TextArea label="Comment" placeholder="Add a comment" value={draft.text} onChange={draft.set} onSubmit={post} />
      <Failure error={posting.error} />
      <div className="flex items-center justify-between gap-3">
        <p className="text-muted text-xs">Agents see comments only when they run td comments.</p>
        <Button disabled={!canPost} onClick={post}>
          Add comment
        </Button>
      </div>
    </div>
  );
}
