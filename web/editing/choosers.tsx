import { Tag } from "lucide-react";
import type { Edit, Field, Values } from "#shared/edits.ts";
import { POINTS, PRIORITIES, TYPES } from "#shared/vocabulary.ts";
import { inWords, TypeIcon } from "#web/issue/icons.tsx";
import { itemsOf } from "#web/live/hooks.ts";
import { type IssueRef, keyOf, refOf } from "#web/live/issue-ref.ts";
import { useLive } from "#web/live/store.ts";
import type { Option } from "#web/ui/option-list.tsx";
import { plural } from "#web/ui/words.tsx";
import { dayOptions } from "./days.ts";
import { issueOptions } from "./find-issues.tsx";
import { labelChoices, labelsIn } from "./labels.ts";
import { withNone } from "./none-option.ts";

/** An issue, or one that is yet to be created. */
export type Subject = IssueRef & Required<Omit<Values, "description" | "acceptance">> & { labels: string[] };

/** How one field is picked for some issues, whether in the panel, the new issue's form or by one key. */
export interface Chooser {
  label: string;
  options: Option[];
  typed?: (search: string) => Option[];
  empty?: string;
  editOf: (value: string) => Edit;
}

const projectsOf = (issues: Subject[]) => [...new Set(issues.map(({ project }) => project))];

/** Ticks the value that all the issues have. An option's empty value stands for `none`. */
function valueChooser<Name extends Field & keyof Subject>(
  issues: Subject[],
  field: Name,
  parse: (value: string) => Subject[Name],
  { options, ...rest }: Omit<Chooser, "editOf">,
): Chooser {
  const isShared = (value: string) => issues.every((issue) => issue[field] === parse(value));
  return {
    ...rest,
    options: options.map((option) => ({ ...option, selected: isShared(option.value) })),
    editOf: (value) => ({ set: { [field]: parse(value) } }),
  };
}

function dayChooser(issues: Subject[], field: "due_date" | "defer_until", label: string): Chooser {
  return valueChooser(issues, field, (day) => day || null, {
    label,
    options: [],
    typed: dayOptions,
    empty: "Type a day as 2030-03-05, mar 5, fri or +3d.",
  });
}

function sprintChooser(issues: Subject[]): Chooser {
  const rows = projectsOf(issues).flatMap((project) => [...itemsOf(useLive.getState(), "rows", project).values()]);
  const known = [...new Set(rows.map(({ sprint }) => sprint))].filter(Boolean).sort().reverse();
  const toOption = (sprint: string) => ({ value: sprint, label: sprint });
  return valueChooser(issues, "sprint", String, {
    label: "Sprint",
    options: [],
    typed: (search) => {
      const name = search.trim();
      const like = known.filter((sprint) => sprint !== name && sprint.toLowerCase().includes(name.toLowerCase()));
      return withNone("No sprint", search, (name ? [name, ...like] : like).map(toOption));
    },
  });
}

/** Picking a label that all the issues have takes it off. */
function labelChooser(issues: Subject[]): Chooser {
  const isShared = (label: string) => issues.every(({ labels }) => labels.includes(label));
  const all = labelsIn(projectsOf(issues));
  const known = [...all.filter(isShared), ...all.filter((label) => !isShared(label))];
  const toOption = (labels: string[]): Option => ({
    value: labels.join(),
    label: labels.join(", "),
    icon: <Tag className="text-muted" />,
    hint: labels.every(isShared) ? "Remove" : labels.every((label) => known.includes(label)) ? "" : "New",
    selected: labels.every(isShared),
  });
  return {
    label: "Labels",
    options: [],
    typed: (search) => labelChoices(search, known).map(toOption),
    empty: "Type a label, or several with commas.",
    editOf: (value) => {
      const labels = value.split(",");
      return labels.every(isShared) ? { removeLabels: labels } : { addLabels: labels };
    },
  };
}

const NO_PARENT = "No parent";

/** Its values are keys, since an id means another issue in another project. */
function parentChooser(issues: Subject[]): Chooser {
  const own = new Set(issues.map(keyOf));
  const projects = projectsOf(issues);
  const hasParent = issues.some(({ parent_id }) => parent_id);
  return {
    label: "Parent",
    options: [],
    typed: (search) => {
      const found = issueOptions({
        projects,
        search,
        prefer: ({ type }) => type === "epic",
        exclude: ({ key }) => own.has(key),
      });
      if (search.trim()) return withNone(NO_PARENT, search, found);
      // Below a whole page of issues it would not be found.
      return hasParent ? [{ value: "", label: NO_PARENT }, ...found] : found;
    },
    editOf: (key) => ({ set: { parent_id: refOf(key).id || null } }),
  };
}

export const CHOOSERS = {
  priority: (issues) =>
    valueChooser(issues, "priority", String, {
      label: "Priority",
      options: PRIORITIES.map((priority) => ({ value: priority, label: priority })),
    }),
  type: (issues) =>
    valueChooser(issues, "type", String, {
      label: "Type",
      options: TYPES.map((type) => ({ value: type, label: inWords(type), icon: <TypeIcon type={type} /> })),
    }),
  points: (issues) =>
    valueChooser(issues, "points", Number, {
      label: "Points",
      options: [...POINTS, 0].map((n) => ({ value: String(n), label: n ? plural(n, "point") : "No points" })),
    }),
  minor: (issues) =>
    valueChooser(issues, "minor", Boolean, {
      label: "Minor",
      options: [
        { value: "yes", label: "Minor", hint: "Needs no independent review" },
        { value: "", label: "Not minor" },
      ],
    }),
  due: (issues) => dayChooser(issues, "due_date", "Due date"),
  defer: (issues) => dayChooser(issues, "defer_until", "Defer until"),
  sprint: sprintChooser,
  labels: labelChooser,
  parent: parentChooser,
} satisfies Record<string, (issues: Subject[]) => Chooser>;

export type ChooserId = keyof typeof CHOOSERS;
