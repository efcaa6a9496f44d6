import { type CreateResult, mergeLabels, type NewIssue, toOneLine } from "#shared/edits.ts";
import { openIssue } from "#web/issue/open-issue.tsx";
import { projectPath, send } from "#web/live/request.ts";
import { attemptOf, readDraft, useDraft, writeDraft } from "#web/ui/stored.ts";
import { toast } from "#web/ui/toast.tsx";
import { labelsIn, typedLabels } from "./labels.ts";

const DRAFT = "new-issue";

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

export function changeForm(changes: Partial<Form>): void {
  writeDraft(DRAFT, JSON.stringify({ ...parse(readDraft(DRAFT)), ...changes }));
}

export function clearForm(project: string): void {
  writeDraft(DRAFT, "");
  changeForm({ project });
}

/** Takes up the draft, if anything was written in it, and otherwise starts afresh in `project`. */
export function beginForm(project: string, parent_id?: string): void {
  if (!hasText(parse(readDraft(DRAFT)))) clearForm(project);
  if (parent_id) changeForm({ project, parent_id });
}

export const useForm = () => parse(useDraft(DRAFT).text);

export async function createIssue({ project, labelText, ...fields }: Form): Promise<void> {
  const labels = mergeLabels(fields.labels, { addLabels: typedLabels(labelText, labelsIn([project])) });
  const issue: NewIssue = { ...fields, title: toOneLine(fields.title), labels };
  const sent = readDraft(DRAFT);
  const { id, warning } = await send<CreateResult>("POST", `${projectPath(project)}/issues`, issue, attemptOf(DRAFT));
  if (readDraft(DRAFT) === sent) writeDraft(DRAFT, "");
  const action = { label: "Open", run: () => openIssue({ project, id }) };
  toast(warning ?? `Created ${id}.`, { action, failure: Boolean(warning) });
}
