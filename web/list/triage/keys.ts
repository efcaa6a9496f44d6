import { PRIORITIES } from "#shared/vocabulary.ts";
import { chooseField, chooseStatus } from "#web/editing/choose.tsx";
import type { ChooserId } from "#web/editing/choosers.tsx";
import { openCreateDialog } from "#web/editing/create-dialog.tsx";
import { deleteIssues } from "#web/editing/delete.tsx";
import { editIssues, undo } from "#web/editing/edit.ts";
import { toggleFocus } from "#web/editing/focus.ts";
import { refOf } from "#web/live/issue-ref.ts";
import { type IssueRow, useLive } from "#web/live/store.ts";
import { getParam, getParams, useParam } from "#web/live/url.ts";
import { type Shortcut, useShortcuts } from "#web/ui/shortcuts.ts";
import { toast } from "#web/ui/toast.tsx";
import { takeTargets, useSelection } from "./selection.ts";

/** An action belongs to the issues that it began on, whatever happens while its dialog is open. */
function onTargets(act: (issues: IssueRow[]) => unknown): () => void {
  return () => {
    const issues = takeTargets();
    if (issues.length === 0) toast("Pick an issue first, with j or a click.");
    else act(issues);
  };
}

const choose = (id: ChooserId) => onTargets((issues) => chooseField(id, issues));

/** The ones that the selection's bar offers too. */
export const MAIN_ACTIONS = [
  { keys: ["s"], name: "Status", label: "Change status", run: onTargets(chooseStatus) },
  { keys: ["p"], name: "Priority", label: "Set priority", run: choose("priority") },
  { keys: ["l"], name: "Labels", label: "Add or remove labels", run: choose("labels") },
  { keys: ["t"], name: "Type", label: "Set type", run: choose("type") },
  { keys: ["e"], name: "Parent", label: "Set parent or epic", run: choose("parent") },
];

export const TRIAGE_ACTIONS: Shortcut[] = [
  ...MAIN_ACTIONS,
  ...PRIORITIES.map((priority, digit) => ({
    keys: [String(digit)],
    label: `Set priority to ${priority}`,
    run: onTargets((issues) => editIssues(issues, { set: { priority } })),
  })),
  { keys: [], label: "Set points", run: choose("points") },
  { keys: [], label: "Set sprint", run: choose("sprint") },
  { keys: [], label: "Set due date", run: choose("due") },
  { keys: [], label: "Defer", run: choose("defer") },
  { keys: [], label: "Mark as minor, or not", run: choose("minor") },
  { keys: ["f"], label: "Set or clear focus", run: onTargets(([first]) => first && toggleFocus(first)) },
  { keys: ["Delete", "#"], label: "Delete", run: onTargets(deleteIssues) },
];

/** In the project of the issue at hand, else the first one on show. */
export function createIssue(): void {
  const known = useLive.getState().projects.map(({ id }) => id);
  const atHand = refOf(useSelection.getState().offer?.current ?? getParam("issue")).project;
  const project = [atHand, ...getParams("project"), ...known].find((id) => known.includes(id));
  if (project) openCreateDialog(project);
  else toast("Add a project first.");
}

/** The keys that edit, for every page. */
export function EditingKeys() {
  const listed = useSelection(({ offer }) => offer !== undefined);
  const opened = useParam("issue") !== "";
  useShortcuts("Everywhere", [
    { keys: ["c"], label: "Create an issue", run: createIssue },
    { keys: ["u", "mod+z"], label: "Undo the last edit", run: () => undo() },
  ]);
  useShortcuts("Triage", listed || opened ? TRIAGE_ACTIONS : []);
  return null;
}
