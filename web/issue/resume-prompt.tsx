import { ClipboardCopy } from "lucide-react";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { get } from "#web/live/request.ts";
import { Button, IconButton } from "#web/ui/button.tsx";
import { copyText } from "#web/ui/copy.tsx";

const LABEL = "Copy resume prompt";

export function copyResumePrompt(issue: IssueRef): Promise<void> {
  const prompt = get("GET /projects/:project/issues/:id/resume", { params: issue }).then(({ text }) => text);
  return copyText(prompt, `the resume prompt for ${issue.id}`);
}

/** Copies all that a fresh agent needs to take the issue over. `compact` shows only the icon. */
export function CopyResumePrompt({ issue, compact }: { issue: IssueRef; compact?: boolean }) {
  const props = { icon: ClipboardCopy, onClick: () => copyResumePrompt(issue) };
  return compact ? <IconButton label={LABEL} {...props} /> : <Button {...props}>{LABEL}</Button>;
}
