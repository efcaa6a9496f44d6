import { Pencil, Plus } from "lucide-react";
import { type FocusEvent, type MouseEvent, useLayoutEffect, useRef } from "react";
import { FIELD_NAMES } from "#shared/edits.ts";
import { inWords } from "#web/issue/icons.tsx";
import type { TextField } from "#web/live/draft-names.ts";
import { useRow } from "#web/live/hooks.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { Markdown } from "#web/markdown/markdown.tsx";
import { Button, IconButton } from "#web/ui/button.tsx";
import { Section } from "#web/ui/layout.tsx";
import { Failure, Notice } from "#web/ui/notice.tsx";
import { chordOf, useShortcuts } from "#web/ui/shortcuts.ts";
import { TextArea } from "#web/ui/text-area.tsx";
import { MarkdownField } from "./markdown-field.tsx";
import { type TextEdit, useTextEdit } from "./use-text-edit.ts";

interface EditorProps {
  issue: IssueRef;
  text: string;
  /** A deleted issue offers no editing, though it still shows a draft. */
  locked: boolean;
}

const KEYS = { title: "T", description: "D", acceptance: "A" };

function useEditor({ issue, text, locked }: EditorProps, field: TextField) {
  const edit = useTextEdit(issue, field, text);
  const box = useRef<HTMLTextAreaElement>(null);
  function focus(): void {
    if (document.activeElement === box.current) return;
    box.current?.focus();
    box.current?.setSelectionRange(box.current.value.length, box.current.value.length);
  }
  function open(): void {
    edit.open();
    focus();
  }
  /** A click that follows a link or ends a selection is no wish to edit. */
  function openOnClick({ target }: MouseEvent): void {
    const onControl = target instanceof Element && target.closest("a, button, summary");
    if (!locked && !onControl && getSelection()?.isCollapsed) open();
  }
  useLayoutEffect(() => void (edit.opened && focus()), [edit.opened]);
  useShortcuts("Issue", locked ? [] : [{ keys: [KEYS[field]], label: `Edit the ${FIELD_NAMES[field]}`, run: open }]);
  return { edit, box, open, openOnClick };
}

function EditorFooter({ edit, field }: { edit: TextEdit; field: TextField }) {
  const conflict = edit.theirs !== undefined;
  return (
    <div className="mt-2 flex flex-col gap-2">
      {conflict && (
        <>
          <Notice tone="warning">Someone else has changed the {FIELD_NAMES[field]} since you began. Theirs:</Notice>
          <pre className="max-h-[40vh] overflow-y-auto whitespace-pre-wrap rounded-md bg-subtle px-2.5 py-1.5 font-sans text-base">
            {edit.theirs || "(empty)"}
          </pre>
        </>
      )}
      <Failure error={edit.error} />
      {/* biome-ignore lint/a11y/noStaticElementInteractions: only keeps the focus in the box, whose blur may save */}
      <div className="flex justify-end gap-2" onMouseDown={(event) => event.preventDefault()}>
        <Button onClick={edit.discard}>{conflict ? "Keep theirs" : "Cancel"}</Button>
        <Button key={edit.theirs} variant="primary" once onClick={conflict ? edit.overwrite : edit.save}>
          {conflict ? "Replace with mine" : "Save"}
        </Button>
      </div>
    </div>
  );
}

export function TitleEditor(props: EditorProps) {
  const { edit, box, openOnClick } = useEditor(props, "title");
  const title = useRow(props.issue)?.title ?? props.text;
  if (!edit.editing) {
    return (
      // biome-ignore lint/a11y/useKeyWithClickEvents: it has a shortcut
      <h2 className="cursor-text font-semibold text-lg leading-snug" onClick={openOnClick}>
        {title}
      </h2>
    );
  }

  /** Going elsewhere in the page saves; going to another window, a question or the editor's own buttons does not. */
  function saveOnLeaving({ currentTarget, relatedTarget }: FocusEvent): void {
    const left = document.hasFocus() && !currentTarget.parentElement?.contains(relatedTarget);
    if (left && !edit.error) edit.save();
  }

  return (
    <div>
      <TextArea
        ref={box}
        label="Title"
        className="-mx-2 -mt-1 w-[calc(100%+1rem)]! font-semibold text-lg! leading-snug"
        value={edit.text}
        onChange={edit.type}
        onBlur={saveOnLeaving}
        onKeyDown={(event) => {
          const chord = chordOf(event);
          if (chord === "Escape") edit.discard();
          if (!chord.endsWith("Enter")) return;
          event.preventDefault();
          edit.save();
        }}
      />
      <EditorFooter edit={edit} field="title" />
    </div>
  );
}

export function LongTextEditor({ field, ...props }: EditorProps & { field: "description" | "acceptance" }) {
  const { edit, box, open, openOnClick } = useEditor(props, field);
  const { issue, locked } = props;
  const text = edit.sending ?? props.text;
  const name = FIELD_NAMES[field];
  if (edit.editing) {
    return (
      <Section title={inWords(name)}>
        <MarkdownField
          ref={box}
          label={inWords(name)}
          project={issue.project}
          value={edit.text}
          onChange={edit.type}
          onSubmit={edit.save}
          onKeyDownCapture={(event) => chordOf(event) === "Escape" && edit.leave()}
        />
        <EditorFooter edit={edit} field={field} />
      </Section>
    );
  }
  if (!text.trim()) {
    return locked ? null : (
      <Button variant="quiet" icon={Plus} className="-mx-2.5 -my-2 self-start font-normal" onClick={open}>
        Add {name}
      </Button>
    );
  }
  const pencil = <IconButton icon={Pencil} label={`Edit the ${name}`} className="-my-1" onClick={open} />;
  return (
    <Section title={inWords(name)} aside={!locked && pencil}>
      {/* biome-ignore lint/a11y: the button above does the same for the keyboard */}
      <div onClick={openOnClick}>
        <Markdown text={text} project={issue.project} />
      </div>
    </Section>
  );
}
