import { useMemo, useState } from "react";
import type { Detail } from "#shared/api.ts";
import { IssueLine } from "#web/issue/open-issue.tsx";
import { sortRows } from "#web/issue/sorting.ts";
import { useProjectItems } from "#web/live/hooks.ts";
import { Button } from "#web/ui/button.tsx";
import { Section } from "#web/ui/layout.tsx";

const FIRST_SHOWN = 15;

function Related({ title, project, ids, aside }: { title: string; project: string; ids: string[]; aside?: string }) {
  const [shown, setShown] = useState(FIRST_SHOWN);
  if (ids.length === 0) return null;
  return (
    <Section title={title} aside={aside}>
      <ul className="-mx-1.5">
        {ids.slice(0, shown).map((id) => (
          <li key={id}>
            <IssueLine issue={{ project, id }} />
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

export function Relations({ project, detail }: { project: string; detail: Detail }) {
  const { id, parent_id } = detail.issue;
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
  return (
    <>
      <Related title="Parent" project={project} ids={parent_id ? [parent_id] : []} />
      <Related
        title="Children"
        project={project}
        ids={children.map((child) => child.id)}
        aside={`${closed} of ${children.length} closed`}
      />
      <Related title="Waits for" project={project} ids={detail.dependencies.map((edge) => edge.depends_on_id)} />
      <Related title="Blocks" project={project} ids={detail.blocked_by.map((edge) => edge.issue_id)} />
    </>
  );
}
