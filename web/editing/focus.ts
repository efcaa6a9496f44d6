import { send } from "#web/live/client.ts";
import { projectOf } from "#web/live/hooks.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { updateLive, useLive } from "#web/live/store.ts";
import { toast } from "#web/ui/toast.tsx";
import { inTurn } from "./turns.ts";

function showFocus(project: string, focus: string | null): void {
  updateLive({
    projects: useLive.getState().projects.map((info) => (info.id === project ? { ...info, focus } : info)),
  });
}

/** A project has one focused issue for the dashboard's session. */
export async function toggleFocus({ project, id }: IssueRef): Promise<void> {
  const before = projectOf(useLive.getState(), project)?.focus ?? null;
  const focus = before === id ? null : id;
  showFocus(project, focus);
  await inTurn(project, () => send("PUT /projects/:project/focus", { params: { project }, body: { id: focus } })).then(
    () => toast(focus ? `Focused ${id}.` : "Cleared your focus."),
    (error: Error) => {
      showFocus(project, before);
      toast(`The focus was not changed. ${error.message}`, { failure: true });
    },
  );
}
