import { CircleAlert, Ellipsis, Eye, LoaderCircle, Plus, Unplug } from "lucide-react";
import { useSearch } from "wouter/use-browser-location";
import type { ProjectInfo } from "#shared/protocol.ts";
import { statusesIn } from "#web/issue/by-status.ts";
import { ProjectDot } from "#web/issue/icons.tsx";
import { useProjectItems } from "#web/live/hooks.ts";
import { useLive } from "#web/live/store.ts";
import { hrefWith, toggleParam, useParams } from "#web/live/url.ts";
import { IconButton } from "#web/ui/button.tsx";
import { ask } from "#web/ui/confirm.tsx";
import { useShortcuts } from "#web/ui/shortcuts.ts";
import { NavLink } from "./nav-link.tsx";
import type { Page } from "./pages.ts";
import { AddProjectDialog, EditProjectDialog } from "./project-dialogs.tsx";

// Shown outside the sidebar, which is hidden on a narrow screen.
const addProject = () => void ask<void>((close) => <AddProjectDialog onClose={() => close()} />);
const editProject = (project: ProjectInfo) =>
  void ask<void>((close) => <EditProjectDialog project={project} onClose={() => close()} />);

const STATES = {
  live: <span className="block size-1.5 rounded-full bg-success" />,
  loading: <LoaderCircle className="animate-spin text-muted" />,
  reconnecting: <Unplug className="text-warning" />,
  failed: <CircleAlert className="text-danger" />,
  offline: <Unplug className="text-danger" />,
};

function Counts({ project }: { project: string }) {
  const rows = useProjectItems("rows", project);
  const count = (status: string) => statusesIn(rows).get(status)?.length ?? 0;
  const [unclosed, inReview] = [rows.size - count("closed"), count("in_review")];
  return (
    <span
      className="tabular-nums ml-auto flex shrink-0 items-center gap-2 font-normal text-muted text-xs"
      title={`${unclosed} not closed, ${inReview} in review`}
    >
      {inReview > 0 && (
        <span className="flex items-center gap-0.5 text-review">
          <Eye className="size-3" />
          {inReview}
        </span>
      )}
      {unclosed}
    </span>
  );
}

const ON_HOVER = "opacity-0 focus-visible:opacity-100 group-hover:opacity-100 pointer-coarse:opacity-100";

export function ProjectList({ page, onPick }: { page: Page; onPick: () => void }) {
  const projects = useLive((state) => state.projects);
  const offline = useLive((state) => state.offlineSince !== null);
  const { project: chosen } = useParams(["project"]);
  const search = useSearch();
  useShortcuts("Projects", [
    { keys: [], label: "Add a project", run: addProject },
    ...projects.map((project) => ({
      keys: [],
      label: `Rename or remove ${project.name}`,
      run: () => editProject(project),
    })),
  ]);

  return (
    <nav aria-label="Projects" className="flex min-h-0 grow flex-col gap-px overflow-y-auto">
      <div className="flex items-center justify-between pl-2 font-medium text-muted text-xs">
        Projects
        <IconButton icon={Plus} label="Add project" onClick={addProject} />
      </div>
      <div className="flex">
        <NavLink
          href={hrefWith({ project: null }, page.path, search)}
          current={!projects.some(({ id }) => chosen.includes(id))}
          onClick={onPick}
        >
          All projects
        </NavLink>
      </div>
      {projects.map((project) => {
        const { id, name, root, tracker } = project;
        const state = offline ? "offline" : project.state;
        return (
          <div key={id} className="group relative flex items-center">
            <NavLink
              href={hrefWith({ project: id }, page.path, search)}
              current={chosen.includes(id)}
              title={`${root} (${tracker})`}
              onClick={onPick}
            >
              <span className="mx-0.75 flex">
                <ProjectDot project={id} />
              </span>
              <span className="truncate">{name}</span>
              <Counts project={id} />
              <span
                role="img"
                aria-label={state}
                title={state}
                className="flex w-3.5 shrink-0 justify-center pointer-coarse:mr-6"
              >
                {STATES[state]}
              </span>
            </NavLink>
            <input
              type="checkbox"
              aria-label={`Include ${name}`}
              checked={chosen.includes(id)}
              onChange={() => toggleParam("project", id)}
              className={`absolute left-2 ${ON_HOVER}`}
            />
            <IconButton
              icon={Ellipsis}
              label={`Rename or remove ${name}`}
              className={`absolute right-0 bg-hover ${ON_HOVER}`}
              onClick={() => editProject(project)}
            />
          </div>
        );
      })}
    </nav>
  );
}
