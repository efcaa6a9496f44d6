import { type ReactNode, useState } from "react";
import type { ProjectInfo } from "#shared/protocol.ts";
import { send } from "#web/live/client.ts";
import { Button } from "#web/ui/button.tsx";
import { Dialog, DialogActions } from "#web/ui/dialog.tsx";
import { Failure } from "#web/ui/notice.tsx";
import { useWrite } from "#web/ui/use-write.ts";

interface OneFieldFormProps {
  label: string;
  initial?: string;
  hint: string;
  submit: string;
  save: (value: string) => Promise<unknown>;
  onSaved: () => void;
  otherActions?: ReactNode;
}

function OneFieldForm({ label, initial = "", hint, submit, save, onSaved, otherActions }: OneFieldFormProps) {
  const [value, setValue] = useState(initial);
  const saving = useWrite("Project");
  return (
    <form action={() => void saving.attempt(save(value).then(onSaved))}>
      <label className="font-medium">
        {label}
        <input
          required
          autoCorrect="off"
          spellCheck={false}
          className="field mt-1 font-normal"
          value={value}
          onChange={(event) => setValue(event.target.value)}
        />
      </label>
      <p className="mt-2 text-muted text-xs">{hint}</p>
      <Failure error={saving.error} className="mt-2" />
      <DialogActions>
        {otherActions}
        <Button type="submit" variant="primary">
          {submit}
        </Button>
      </DialogActions>
    </form>
  );
}

export function AddProjectDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Add a project" onClose={onClose}>
      <OneFieldForm
        label="Folder"
        hint="The path of a folder where td init or td-lite init has been run."
        submit="Add"
        save={(path) => send("POST /projects", { body: { path } })}
        onSaved={onClose}
      />
    </Dialog>
  );
}

export function EditProjectDialog({ project, onClose }: { project: ProjectInfo; onClose: () => void }) {
  const params = { project: project.id };
  const removal = useWrite(project.name);
  const remove = () => removal.attempt(send("DELETE /projects/:project", { params }).then(onClose));
  return (
    <Dialog title={project.name} onClose={onClose}>
      <OneFieldForm
        label="Name"
        initial={project.name}
        hint={`${project.root}, tracked by ${project.tracker}. Removing it from the dashboard deletes nothing.`}
        submit="Rename"
        save={(name) => send("PATCH /projects/:project", { params, body: { name } })}
        onSaved={onClose}
        otherActions={
          <Button once variant="danger" className="mr-auto" onClick={remove}>
            Remove from dashboard
          </Button>
        }
      />
      <Failure error={removal.error} className="mt-2" />
    </Dialog>
  );
}
