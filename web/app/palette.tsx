import { Columns3, CornerDownRight } from "lucide-react";
import { navigate } from "wouter/use-browser-location";
import { issueOptions } from "#web/editing/find-issues.tsx";
import { ProjectDot } from "#web/issue/icons.tsx";
import { openIssue } from "#web/issue/open-issue.tsx";
import { itemsOf } from "#web/live/hooks.ts";
import { refOf } from "#web/live/issue-ref.ts";
import { useLive } from "#web/live/store.ts";
import { hrefWith, pageHref } from "#web/live/url.ts";
import { ask } from "#web/ui/confirm.tsx";
import { Dialog } from "#web/ui/dialog.tsx";
import { type Option, OptionList } from "#web/ui/option-list.tsx";
import { activeScopes } from "#web/ui/shortcuts.ts";
import { ABOUT, PAGES } from "./pages.ts";

type Command = Omit<Option, "value"> & { run: () => void };

/** What the page's shortcuts can do now. Steps of a cursor are no commands, and pages are listed apart. */
function actions(): Command[] {
  return activeScopes().flatMap(({ name, shortcuts }) =>
    shortcuts
      .filter(({ keys: [key], repeats }) => !repeats && !key?.startsWith("g ") && key !== "mod+k")
      .map(({ keys: [keys], label, run }) => ({
        label,
        keys,
        hint: name,
        icon: <CornerDownRight className="text-muted" />,
        run,
      })),
  );
}

function places(): Command[] {
  const state = useLive.getState();
  const to = (href: string) => () => navigate(href);
  const pages = [...PAGES, ABOUT].map(({ name, path, key, icon: Icon }) => ({
    label: name,
    hint: "Go to page",
    keys: `g ${key}`,
    icon: <Icon className="text-muted" />,
    run: to(pageHref(path)),
  }));
  const projects = [{ id: "", name: "All projects" }, ...state.projects].map(({ id, name }) => ({
    label: name,
    hint: "Project",
    icon: <span className="flex w-3.5 justify-center">{id && <ProjectDot project={id} />}</span>,
    run: to(hrefWith({ project: id, board: null })),
  }));
  const boards = state.projects.flatMap((project) =>
    [...itemsOf(state, "boards", project.id).values()].map(({ name, key }) => ({
      label: name,
      hint: `Board in ${project.name}`,
      icon: <Columns3 className="text-muted" />,
      run: to(pageHref("/board", { board: key })),
    })),
  );
  return [...pages, ...projects, ...boards];
}

export async function openPalette(): Promise<void> {
  const commands = [...actions(), ...places()];
  const projects = useLive.getState().projects.map(({ id }) => id);
  const picked = await ask<string | undefined>((answer) => (
    <Dialog bare wide title="Command palette" onClose={() => answer(undefined)}>
      <OptionList
        label="Search issues, projects, boards and actions"
        options={commands.map((command, index) => ({ ...command, value: String(index) }))}
        typed={(search) => (search.trim() ? issueOptions({ projects, search }) : [])}
        onPick={answer}
      />
    </Dialog>
  ));
  if (!picked) return;
  const command = commands[Number(picked)];
  if (command) command.run();
  else openIssue(refOf(picked));
}
