import { useState } from "react";
import { FIELD_NAMES, toOneLine } from "#shared/edits.ts";
import { MAX_TEXT_BYTES, TOO_LONG } from "#shared/limits.ts";
import { openIssue } from "#web/issue/open-issue.tsx";
import { hasCode } from "#web/live/api-error.ts";
import { editDraft, type TextField } from "#web/live/draft-names.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { toast } from "#web/ui/toast.tsx";
import { useWrite } from "#web/ui/use-write.ts";
import { readDraft, useDraft, writeDraft } from "./drafts.ts";
import { editIssue } from "./edit.ts";

interface TextDraft {
  /** The text that the user began from. */
  base: string;
  text: string;
}

const parse = (stored: string): TextDraft | undefined => (stored ? JSON.parse(stored) : undefined);

/** The editing of one text. From the first key it is a draft, which lasts until it is saved or discarded. */
export function useTextEdit(issue: IssueRef, field: TextField, current: string) {
  const name = editDraft(issue, field);
  const { text: stored, set: store } = useDraft(name);
  const [opened, setOpened] = useState(false);
  const [sending, setSending] = useState<string>();
  const { error, attempt, forgetError } = useWrite(issue.id, () => openIssue(issue));
  const { base, text } = parse(stored) ?? { base: current, text: current };
  const value = field === "title" ? toOneLine(text) : text;
  const conflict = sending === undefined && current !== base && current !== value;

  /** The editor closes at once, so that the next key is a shortcut again, and comes back if the text is not saved. */
  async function send(replaces: string): Promise<void> {
    // The server would refuse it too, but only after megabytes had been laid out twice.
    if (new Blob([value]).size > MAX_TEXT_BYTES) return attempt(Promise.reject(new Error(TOO_LONG)));
    setOpened(false);
    if (value === sending) return;
    setSending(value);
    const saved = await attempt(editIssue({ ...issue, [field]: replaces }, { set: { [field]: value } }));
    const typedSince = parse(readDraft(name))?.text ?? text;
    if (saved) store(typedSince === text ? "" : JSON.stringify({ base: value, text: typedSince }));
    else if (document.activeElement === document.body) setOpened(true);
    setSending((latest) => (latest === value ? undefined : latest));
  }

  return {
    text,
    /** What to show while the editor is closed, if not the issue's own text. */
    sending,
    editing: opened || (stored !== "" && sending === undefined),
    /** By the user just now, as opposed to by a draft from earlier. */
    opened,
    /** Someone else's text, if they have changed it since the user began. */
    theirs: conflict ? current : undefined,
    error: conflict && hasCode(error, "changed") ? undefined : error,
    open: () => setOpened(true),
    type(typed: string): void {
      setOpened(true);
      store(typed === current && sending === undefined ? "" : JSON.stringify({ base, text: typed }));
    },
    save: () => conflict || send(sending ?? base),
    overwrite: () => send(current),
    discard(): void {
      store("");
      setOpened(false);
      forgetError();
      const action = { label: "Bring back", run: () => writeDraft(name, stored) };
      if (stored) toast(`Discarded your edit of the ${FIELD_NAMES[field]}.`, { action });
    },
    /** Closes the editor, unless it holds a draft. */
    leave: () => setOpened(false),
  };
}

export type TextEdit = ReturnType<typeof useTextEdit>;
