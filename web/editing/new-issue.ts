import { mergeLabels, toOneLine } from "#shared/edits.ts";
import type { NewIssue } from "#shared/inputs.ts";
import { openIssue } from "#web/issue/open-issue.tsx";
import { send } from "#web/live/client.ts";
import { type DraftName, newIssueDraft } from "#web/live/draft-names.ts";
import { projectOf } from "#web/live/hooks.ts";
import { useLive } from "#web/live/store.ts";
import { toast } from "#web/ui/toast.tsx";
import { readDraft, useDraft, writeDraft } from "./drafts.ts";
import { labelsIn, typedLabels } from "./labels.ts";
import { fromDrafts } from "./sent-drafts.ts";

/** The form as it stands. `labelText` is what has been typed into the label box and not yet added. */
export type Form = Required<NewIssue> & { project: string; labelText: string };

const BLANK: Form = {
  project: "",
  title: "",
  description: "",
  acceptance: "",
  type: "task",
  priority: "P2",
  points: 0,
  labels: [],
  labelText: "",
  parent_id: null,
  sprint: "",
  minor: false,
  due_date: null,
  defer_until: null,
};

const parse = (stored: string): Form => ({ ...BLANK, ...JSON.parse(stored || "{}") });

export const hasText = (form: Form) => Boolean(form.title || form.description || form.acceptance || form.labelText);

/** The draft of a new issue. Each parent has its own, so that none takes over what was written for another. */
export class NewIssueDraft {
  readonly name: DraftName;

  /** Takes up what was written before, and otherwise starts afresh at `origin`. */
  constructor(private readonly origin: Pick<Form, "project" | "parent_id">) {
    this.name = newIssueDraft(origin.parent_id ? { project: origin.project, id: origin.parent_id } : undefined);
    if (!hasText(parse(readDraft(this.name)))) this.clear();
  }

  change(changes: Partial<Form>): void {
    writeDraft(this.name, JSON.stringify({ ...parse(readDraft(this.name)), ...changes }));
  }

  clear(): void {
    writeDraft(this.name, "");
    this.change(this.origin);
  }

  async create({ project, labelText, ...fields }: Form): Promise<void> {
    const labels = mergeLabels(fields.labels, { addLabels: typedLabels(labelText, labelsIn([project])) });
    const issue: NewIssue = { ...fields, title: toOneLine(fields.title), labels };
    const { id, warning } = await send(
      "POST /projects/:project/issues",
      { params: { project }, body: issue },
      fromDrafts([this.name]),
    );
    const action = { label: "Open", run: () => openIssue({ project, id }) };
    const created = `Created ${id} in ${projectOf(useLive.getState(), project)?.name}.`;
    toast(warning ?? created, { action, failure: Boolean(warning) });
  }
}

export const useForm = ({ name }: NewIssueDraft) => parse(useDraft(name).text);
