import { Plus, X } from "lucide-react";
import { useMemo, useState } from "react";
import type { Detail } from "#shared/api.ts";
import { openCreateDialog } from "#web/editing/create-dialog.tsx";
import { useDependencies } from "#web/editing/dependencies.ts";
import { IssueLine } from "#web/issue/open-issue.tsx";
import { sortRows } from "#web/list/sorting.ts";
import { useProjectItems } from "#web/live/hooks.ts";
import { Button, IconButton } from "#web/ui/button.tsx";
import { Section } from "#web/ui/layout.tsx";
import { Failure } from "#web/ui/notice.tsx";
import { Picker } from "#web/ui/picker.tsx";
import { useShortcuts } from "#web/ui/shortcuts.ts";

const FIRST_SHOWN = 15;

interface RelatedProps {
  title: string;
  project: string;
  ids: string[];
  aside?: string;
  onRemove?: (id: string) => void;
}

function Related({ title, project, ids, aside, onRemove }: RelatedProps) {
  const [shown, setShown] = useState(FIRST_SHOWN);
  if (ids.length === 0) return null;
  return (
    <Section title={title} aside={aside}>
      <ul className="-mx-1.5">
        {ids.slice(0, shown).map((id) => (
          <li key={id} className="flex">
            <IssueLine issue={{ project, id }} />
            {onRemove && <IconButton icon={X} once label={`Remove ${id} from ${title}`} onClick={() => onRemove(id)} />}
          </li>
        ))}
      </ul>
      {ids.length > shown && (
        <Button className="mt-1" onClick={() => setShown(shown + 200)}>
          Show more ({ids.length - shown})
        </Button>
      )}
    </Section>
  );
}

interface RelationsProps {
  project: string;
  detail: Detail;
  /** With the buttons that add and remove. */
  editable?: boolean;
}

export function Relations({ project, detail, editable }: RelationsProps) {
  const { id, parent_id, deleted_at } = detail.issue;
  const isLocked = !editable || deleted_at !== null;
  const rows = useProjectItems("rows", project);
  const children = useMemo(
    () =>
      sortRows(
        [...rows.values()].filter((row) => row.parent_id === id),
        "priority",
      ),
    [rows, id],
  );
  const closed = children.filter((child) => child.status === "closed").length;
  const { sides, error } = useDependencies(project, detail);
  const addChild = () => openCreateDialog(project, id);
  useShortcuts("Issue", isLocked ? [] : [{ keys: [], label: "Add a child issue", run: addChild }]);
  return (
    <>
      <Related title="Parent" project={project} ids={parent_id ? [parent_id] : []} />
      <Related
        title="Children"
        project={project}
        ids={children.map((child) => child.id)}
        aside={`${closed} of ${children.length} closed`}
      />
      {sides.map(({ title, ids, remove }) => (
        <Related key={title} title={title} project={project} ids={ids} onRemove={isLocked ? undefined : remove} />
      ))}
      {!isLocked && (
        <div className="-ml-2.5 -my-2 flex flex-wrap *:font-normal">
          <Button variant="quiet" icon={Plus} onClick={addChild}>
            Add child
          </Button>
          {sides.map(({ title, action, offer, add }) => (
            <Picker key={title} label={title} icon={Plus} options={() => []} typed={offer} onPick={add}>
              {action}
            </Picker>
          ))}
        </div>
      )}
      <Failure error={error} />
    </>
  );
}
