import { Bot, FolderOpen, ListFilter, type LucideIcon, X } from "lucide-react";
import { ProjectDot } from "#web/issue/icons.tsx";
import { agentsOf, projectOf, sessionName } from "#web/live/hooks.ts";
import { keyOf, refOf } from "#web/live/issue-ref.ts";
import { type LiveState, useLive } from "#web/live/store.ts";
import { getParams, setParams, toggleParam, useParams } from "#web/live/url.ts";
import { IconButton } from "#web/ui/button.tsx";
import type { Option } from "#web/ui/option-list.tsx";
import { Picker } from "#web/ui/picker.tsx";

interface Written {
  project: string;
  session: string;
}

export const FILTERS = ["project", "agent", "kind"] as const;

const agentKey = (state: LiveState, { project, session }: Written) =>
  keyOf({ project, id: agentsOf(state, project).get(session)?.id ?? session });

/** Whether an item passes the agent and kind filters. Projects are chosen before that. */
export function passes(item: Written, kind: string, filters: Record<"agent" | "kind", string[]>): boolean {
  if (filters.kind.length > 0 && !filters.kind.includes(kind)) return false;
  return filters.agent.length === 0 || filters.agent.includes(agentKey(useLive.getState(), item));
}

interface ChoiceProps {
  param: (typeof FILTERS)[number];
  name: string;
  icon: LucideIcon;
  values: () => string[];
  describe: (value: string, state: LiveState) => Omit<Option, "value">;
}

function Choice({ param, name, icon, values, describe }: ChoiceProps) {
  const [first, ...others] = useParams(FILTERS)[param];
  const chosen = useLive((state) => first && describe(first, state).label);
  const options = () =>
    [...new Set([...values(), ...getParams(param)])].map((value) => ({
      value,
      selected: getParams(param).includes(value),
      ...describe(value, useLive.getState()),
    }));
  return (
    <Picker
      icon={icon}
      label={`Filter by ${param}`}
      multiple
      options={options}
      onPick={(value) => toggleParam(param, value)}
      className={chosen ? "bg-accent-soft" : undefined}
    >
      <span className="max-w-28 truncate">{chosen || name}</span>
      {others.length > 0 && `+${others.length}`}
    </Picker>
  );
}

/** `items` are those that the filters choose from; `kinds` are names by value. */
export function Filters({ items, kinds }: { items: Written[]; kinds: Record<string, string> }) {
  const narrowed = Object.values(useParams(FILTERS)).some((values) => values.length > 0);
  return (
    <div className="ml-auto flex flex-wrap items-center gap-0.5">
      <Choice
        param="project"
        name="Project"
        icon={FolderOpen}
        values={() => useLive.getState().projects.map(({ id }) => id)}
        describe={(id, state) => ({ label: projectOf(state, id)?.name ?? id, icon: <ProjectDot project={id} /> })}
      />
      <Choice
        param="agent"
        name="Agent"
        icon={Bot}
        values={() => items.filter(({ session }) => session).map((item) => agentKey(useLive.getState(), item))}
        describe={(key, state) => {
          const { project, id } = refOf(key);
          return {
            label: sessionName(state, project, id),
            hint: projectOf(state, project)?.name,
            icon: <ProjectDot project={project} />,
          };
        }}
      />
      <Choice
        param="kind"
        name="Kind"
        icon={ListFilter}
        values={() => Object.keys(kinds)}
        describe={(kind) => ({ label: kinds[kind] ?? kind })}
      />
      {narrowed && (
        <IconButton
          icon={X}
          label="Clear the filters"
          onClick={() => setParams({ project: null, agent: null, kind: null })}
        />
      )}
    </div>
  );
}
