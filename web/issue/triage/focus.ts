import { projectOf } from "#web/live/hooks.ts";
import { type IssueRef, projectPath, send } from "#web/live/request.ts";
import { useLive } from "#web/live/store.ts";
import { toast } from "#web/ui/toast.tsx";

/** A project has one focused issue for the dashboard's session. */
export async function toggleFocus({ project, id }: IssueRef): Promise<void> {
  const focused = projectOf(useLive.getState(), project)?.focus === id;
  await send("PUT", `${projectPath(project)}/focus`, { id: focused ? null : id }).then(
    () => toast(focused ? "Cleared your focus." : `Focused ${id}.`),
    (error: Error) => toast(`The focus was not changed. ${error.message}`, { failure: true }),
  );
}
