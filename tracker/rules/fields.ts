import type { Issue } from "#shared/td.ts";
import { POINTS } from "#shared/vocabulary.ts";
import { isDay } from "./days.ts";
import { type FieldProblem, InvalidFields } from "./refusal.ts";
import { spell, splitList, WORDS } from "./words.ts";

/** What a caller wants to set. Undefined leaves a field alone, and "" clears it. */
export interface FieldInput {
  title?: string;
  description?: string;
  acceptance?: string;
  sprint?: string;
  type?: string;
  priority?: string;
  points?: number;
  labels?: string[];
  minor?: boolean;
  parent_id?: string;
  defer_until?: string;
  due_date?: string;
}

export interface TitleLimits {
  min: number;
  max: number;
}

const GENERIC_TITLES = /^(task|issue|bug|feature|fix|update|change|todo|work|item|thing|stuff|test|new|add)$/i;

export const isShortTitle = (title: string, limits: TitleLimits) => [...title.trim()].length < limits.min;

function titleProblem(title: string, limits: TitleLimits): FieldProblem | undefined {
  const length = [...title.trim()].length;
  const problem = (rule: string, message: string, expected?: number) => ({ field: "title", rule, message, expected });
  if (length === 0) return problem("required", "title is required");
  if (length < limits.min)
    return problem("min_length", `title too short (${length} chars, min ${limits.min})`, limits.min);
  if (length > limits.max)
    return problem("max_length", `title too long (${length} chars, max ${limits.max})`, limits.max);
  if (GENERIC_TITLES.test(title.trim())) return problem("generic", `title '${title}' is too generic: say what it does`);
}

/** Checks every given field, and returns them as they are stored. */
export function checkFields(input: FieldInput, limits: TitleLimits): Partial<Issue> {
  const problems = [input.title === undefined ? undefined : titleProblem(input.title, limits)].filter(
    (found) => !!found,
  );
  const refuse = (field: string, rule: string, value: unknown, expected: readonly unknown[] | string) => {
    const choices = typeof expected === "string" ? expected : expected.join(", ");
    problems.push({ field, rule, value, expected, message: `invalid ${field}: ${value} (use ${choices})` });
  };

  const { title, description, acceptance, sprint, points, minor } = input;
  const fields: Partial<Issue> = { title, description, acceptance, sprint, points, minor };
  for (const field of ["type", "priority"] as const) {
    const typed = input[field];
    if (typed) fields[field] = spell(field, typed);
    if (typed && !fields[field]) refuse(field, "enum", typed, WORDS[field]);
  }
  if (points && !POINTS.some((allowed) => allowed === points)) refuse("points", "enum", points, POINTS);
  for (const field of ["defer_until", "due_date"] as const) {
    const day = input[field];
    if (day && !isDay(day)) refuse(field, "date_format", day, "YYYY-MM-DD");
    if (day !== undefined) fields[field] = day || null;
  }
  if (input.labels) fields.labels = splitList(input.labels);

  if (problems.length > 0) throw new InvalidFields(problems);
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

export function blankIssue(id: string, now: string): Issue {
  return {
    id,
    title: "",
    description: "",
    acceptance: "",
    sprint: "",
    status: "open",
    type: "task",
    priority: "P2",
    points: 0,
    labels: [],
    minor: false,
    defer_count: 0,
    created_at: now,
    updated_at: now,
    parent_id: null,
    implementer_session: null,
    creator_session: null,
    reviewer_session: null,
    review_requested_by_session: null,
    closed_by_session: null,
    reviewed_at: null,
    closed_at: null,
    deleted_at: null,
    created_branch: null,
    defer_until: null,
    due_date: null,
  };
}

const REVIEWED_FIELDS = ["title", "description", "type", "priority", "parent_id", "minor"] as const;

/** An approval covers the issue as it was: it ends when that changes, or when the work goes back. */
export function voidsApproval(before: Issue, after: Issue): boolean {
  const isFinished = ({ status }: Issue) => status === "in_review" || status === "closed";
  return (isFinished(before) && !isFinished(after)) || REVIEWED_FIELDS.some((field) => before[field] !== after[field]);
}
