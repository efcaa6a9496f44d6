import { useMutation } from "@tanstack/react-query";
import { type Edit, mergeLabels } from "#shared/edits.ts";
import { ProjectDot } from "#web/issue/icons.tsx";
import { useProject } from "#web/live/hooks.ts";
import { useLive } from "#web/live/store.ts";
import { Button } from "#web/ui/button.tsx";
import { ask } from "#web/ui/confirm.tsx";
import { Dialog, DialogActions } from "#web/ui/dialog.tsx";
import { ChevronDown } from "#web/ui/icons.tsx";
import { Kbd } from "#web/ui/kbd.tsx";
import { Failure } from "#web/ui/notice.tsx";
import { Picker } from "#web/ui/picker.tsx";
import { chordOf } from "#web/ui/shortcuts.ts";
import { TextArea } from "#web/ui/text-area.tsx";
import { holdKeys } from "#web/ui/type-ahead.ts";
import { LabelField } from "./label-field.tsx";
import { MarkdownField } from "./markdown-field.tsx";
import { beginForm, changeForm, clearForm, createIssue, hasText, useForm } from "./new-issue.ts";
import { Properties } from "./properties.tsx";

function ProjectPicker({ project }: { project: string }) {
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
      onPick={(picked) => picked !== project && changeForm({ project: picked, parent_id: null })}
    >
      <ProjectDot project={project} />
      <span className="truncate">{name}</span>
      <ChevronDown className="text-muted" />
    </Picker>
  );
}

function CreateDialog({ onClose }: { onClose: () => void }) {
  const form = useForm();
  const { project } = form;
  const creating = useMutation({ mutationFn: createIssue, onSuccess: onClose });
  // What is typed next is meant for the page, or for the next issue.
  const submit = () => creating.isPending || holdKeys(creating.mutateAsync(form));
  const edit = (change: Edit) => changeForm({ ...change.set, labels: mergeLabels(form.labels, change) });

  return (
    <Dialog wide title="New issue" onClose={onClose}>
      <div
        className="flex flex-col gap-2.5"
        onKeyDownCapture={(event) => {
          const chord = chordOf(event);
          const inTitle = event.target instanceof HTMLTextAreaElement && event.target.name === "title";
          if (chord !== "mod+Enter" && !(chord === "Enter" && inTitle)) return;
          event.preventDefault();
          event.stopPropagation();
          if (!event.repeat) submit();
        }}
      >
        <ProjectPicker project={project} />
        <TextArea
          label="Title"
          name="title"
          placeholder="Title"
          className="font-semibold text-lg!"
          value={form.title}
          onChange={(title) => changeForm({ title })}
          onFocus={({ target }) => target.setSelectionRange(form.title.length, form.title.length)}
        />
        <MarkdownField
          label="Description"
          placeholder="Description, in Markdown"
          project={project}
          value={form.description}
          onChange={(description) => changeForm({ description })}
        />
        <MarkdownField
          label="Acceptance criteria"
          placeholder="Acceptance criteria"
          project={project}
          value={form.acceptance}
          onChange={(acceptance) => changeForm({ acceptance })}
        />
        <LabelField
          project={project}
          labels={form.labels}
          text={form.labelText}
          onText={(labelText) => changeForm({ labelText })}
          onEdit={edit}
        />
        <div className="flex flex-wrap gap-1.5">
          <Properties subject={{ ...form, id: "", status: "open" }} onEdit={edit} />
        </div>
        <Failure error={creating.error} />
      </div>
      <DialogActions>
        {hasText(form) && (
          <Button variant="quiet" className="mr-auto" onClick={() => clearForm(project)}>
            Discard draft
          </Button>
        )}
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
  beginForm(project, parent);
  void ask<void>((close) => <CreateDialog onClose={() => close()} />);
}
