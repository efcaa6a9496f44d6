import type { Edit } from "#shared/edits.ts";
import type { Issue } from "#shared/td.ts";
import { readDraft, useDraft, writeDraft } from "#web/editing/drafts.ts";
import { editIssue } from "#web/editing/edit.ts";
import { LabelField } from "#web/editing/label-field.tsx";
import { Properties } from "#web/editing/properties.tsx";
import { TitleEditor } from "#web/editing/text-editors.tsx";
import { Labels } from "#web/issue/badges.tsx";
import { StatusIcon, statusLook } from "#web/issue/icons.tsx";
import { openIssue } from "#web/issue/open-issue.tsx";
import { labelDraft } from "#web/live/draft-names.ts";
import { useRow } from "#web/live/hooks.ts";
import { Failure } from "#web/ui/notice.tsx";
import { Ago } from "#web/ui/time.tsx";
import { useWrite } from "#web/ui/use-write.ts";

export function Summary({ project, issue }: { project: string; issue: Issue }) {
  const ref = { project, id: issue.id };
  // The row shows our own writes before td confirms them.
  const fields = useRow(ref) ?? { ...issue, project };
  const draft = labelDraft(ref);
  const label = useDraft(draft);
  const { error, attempt } = useWrite(ref.id, () => openIssue(ref));
  async function edit(change: Edit): Promise<void> {
    const saved = await attempt(editIssue(fields, change));
    if (!saved && change.addLabels)
      writeDraft(draft, [...change.addLabels, readDraft(draft)].filter(Boolean).join(", "));
  }
  const locked = issue.deleted_at !== null;

  return (
    <div className="flex flex-col gap-2">
      <TitleEditor issue={ref} text={issue.title} locked={locked} />
      <div className="flex flex-wrap items-center gap-1.5">
        {locked ? (
          <Labels labels={fields.labels} />
        ) : (
          <>
            <span className="chip h-6 rounded-md text-ink">
              <StatusIcon status={fields.status} />
              {statusLook(fields.status).name}
            </span>
            <Properties subject={fields} onEdit={edit} />
          </>
        )}
      </div>
      {!locked && (
        <LabelField project={project} labels={fields.labels} text={label.text} onText={label.set} onEdit={edit} />
      )}
      <Failure error={error} />
      <p className="text-muted text-xs">
        Created <Ago time={issue.created_at} />
      </p>
    </div>
  );
}
