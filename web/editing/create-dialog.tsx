import { ChevronDown } from "lucide-react";
import { useState } from "react";
import { type Edit, mergeLabels } from "#shared/edits.ts";
import { ProjectDot } from "#web/issue/icons.tsx";
import { useProject } from "#web/live/hooks.ts";
import { useLive } from "#web/live/store.ts";
import { Button } from "#web/ui/button.tsx";
import { ask } from "#web/ui/confirm.tsx";
import { Dialog, DialogActions } from "#web/ui/dialog.tsx";
import { Kbd } from "#web/ui/kbd.tsx";
import { Failure } from "#web/ui/notice.tsx";
import { Picker } from "#web/ui/picker.tsx";
import { chordOf } from "#web/ui/shortcuts.ts";
import { TextArea } from "#web/ui/text-area.tsx";
import { useWrite } from "#web/ui/use-write.ts";
import { LabelField } from "./label-field.tsx";
import { MarkdownField } from "./markdown-field.tsx";
import { type Form, hasText, NewIssueDraft, useForm } from "./new-issue.ts";
import { Properties } from "./properties.tsx";

function ProjectPicker({ project, draft }: { project: string; draft: NewIssueDraft }) {
  const name = useProject(project)?.name ?? "Choose a project";
  const options = () =>
    useLive.getState().projects.map(({ id, name }) => ({
      value: id,
      label: name,
      icon: <ProjectDot project={id} />,
      selected: id === project,
    }));
  return (
    <Picker
      label="Project"
      aria-label={`Project: ${name}`}
      variant="secondary"
      className="max-w-full self-start"
      options={options}
      onPick={(picked) => picked !== project && draft.change({ project: picked, parent_id: null })}
    >
      <ProjectDot project={project} />
      <span className="truncate">{name}</span>
      <ChevronDown className="text-muted" />
    </Picker>
  );
}

/** Not a toast, which could not be pressed behind the dialog. */
function DiscardButton({ draft, form }: { draft: NewIssueDraft; form: Form }) {
  const [discarded, setDiscarded] = useState<Form>();
  function discard(): void {
    setDiscarded(form);
    draft.clear();
  }
  if (!hasText(form) && !discarded) return null;
  return (
    <Button
      once
      variant="quiet"
      className="mr-auto"
      onClick={hasText(form) ? discard : () => draft.change({ ...discarded })}
    >
      {hasText(form) ? "Discard draft" : "Bring back"}
    </Button>
  );
}

function CreateDialog({ draft, onClose }: { draft: NewIssueDraft; onClose: () => void }) {
  const form = useForm(draft);
  const { project } = form;
  const creating = useWrite("New issue");
  const submit = () => creating.pending || creating.attempt(draft.create(form).then(onClose));
  const edit = (change: Edit) => draft.change({ ...change.set, labels: mergeLabels(form.labels, change) });

  return (
    <Dialog wide title="New issue" onClose={onClose}>
      <div
        className="flex flex-col gap-2.5"
        // What is typed after sending is meant for the page, and would leave the sent text behind as a draft.
        onBeforeInput={(event) => creating.pending && event.preventDefault()}
        onKeyDownCapture={(event) => {
          const chord = chordOf(event);
          const inTitle = event.target instanceof HTMLTextAreaElement && event.target.name === "title";
          // In an open list, Enter takes what was typed there.
          const inList = event.target instanceof Element && event.target.closest("[role=dialog]");
          if (inList) return;
          if (chord !== "mod+Enter" && !(chord === "Enter" && inTitle)) return;
          event.preventDefault();
          event.stopPropagation();
          if (!event.repeat) submit();
        }}
      >
        <ProjectPicker project={project} draft={draft} />
        <TextArea
          label="Title"
          name="title"
          placeholder="Title"
          className="font-semibold text-lg!"
          value={form.title}
          onChange={(title) => draft.change({ title })}
          onFocus={({ target }) => target.setSelectionRange(form.title.length, form.title.length)}
        />
        <MarkdownField
          label="Description"
          placeholder="Description, in Markdown"
          project={project}
          value={form.description}
          onChange={(description) => draft.change({ description })}
        />
        <MarkdownField
          label="Acceptance criteria"
          placeholder="Acceptance criteria"
          project={project}
          value={form.acceptance}
          onChange={(acceptance) => draft.change({ acceptance })}
        />
        <LabelField
          project={project}
          labels={form.labels}
          text={form.labelText}
          onText={(labelText) => draft.change({ labelText })}
          onEdit={edit}
        />
        <div className="flex flex-wrap gap-1.5">
          <Properties subject={{ ...form, id: "", status: "open" }} onEdit={edit} />
        </div>
        <Failure error={creating.error} />
      </div>
      <DialogActions>
        <DiscardButton draft={draft} form={form} />
        <span className="flex self-center pointer-coarse:hidden">
          <Kbd keys="mod+Enter" />
        </span>
        <Button variant="primary" once onClick={submit}>
          Create issue
        </Button>
      </DialogActions>
    </Dialog>
  );
}

export function openCreateDialog(project: string, parent?: string): void {
  const draft = new NewIssueDraft({ project, parent_id: parent ?? null });
  void ask<void>((close) => <CreateDialog draft={draft} onClose={() => close()} />);
}
