import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { FIELD_NAMES, toOneLine } from "#shared/edits.ts";
import { editIssue } from "#web/issue/edit.ts";
import { ApiError, type IssueRef, keyOf } from "#web/live/request.ts";
import { readStored, useStored, writeStored } from "#web/ui/stored.ts";
import { toast } from "#web/ui/toast.tsx";

export type TextField = "title" | "description" | "acceptance";

interface TextDraft {
  /** The text that the user began from. */
  base: string;
  text: string;
}

const parse = (stored: string): TextDraft | undefined => (stored ? JSON.parse(stored) : undefined);

/** The editing of one text. From the first key it is a draft, which lasts until it is saved or discarded. */
export function useTextEdit(issue: IssueRef, field: TextField, current: string) {
  const name = `draft:${field}:${keyOf(issue)}`;
  const [stored, store] = useStored(name);
  const [opened, setOpened] = useState(false);
  const { base, text } = parse(stored) ?? { base: current, text: current };
  const value = field === "title" ? toOneLine(text) : text;

  const saving = useMutation({
    mutationFn: async (replaces: string) => {
      if (!(await editIssue({ ...issue, [field]: replaces }, { set: { [field]: value } }))) return;
      const typedSince = parse(readStored(name))?.text ?? text;
      store(typedSince === text ? "" : JSON.stringify({ base: value, text: typedSince }));
      if (typedSince === text) setOpened(false);
    },
  });
  const conflict = !saving.isPending && current !== base && current !== value;

  return {
    text,
    editing: opened || stored !== "",
    /** By the user just now, as opposed to by a draft from earlier. */
    opened,
    /** Someone else's text, if they have changed it since the user began. */
    theirs: conflict ? current : undefined,
    error: conflict && saving.error instanceof ApiError && saving.error.code === "changed" ? null : saving.error,
    open: () => setOpened(true),
    type(typed: string): void {
      setOpened(true);
      store(typed === current && !saving.isPending ? "" : JSON.stringify({ base, text: typed }));
    },
    save: () => saving.isPending || conflict || saving.mutate(base),
    overwrite: () => saving.isPending || saving.mutate(current),
    discard(): void {
      store("");
      setOpened(false);
      saving.reset();
      const action = { label: "Bring back", run: () => writeStored(name, stored) };
      if (stored) toast(`Discarded your edit of the ${FIELD_NAMES[field]}.`, { action });
    },
    /** Closes the editor, unless it holds a draft. */
    leave: () => setOpened(false),
  };
}

export type TextEdit = ReturnType<typeof useTextEdit>;
