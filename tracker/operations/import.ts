import { z } from "zod";
import { type ExportEntry, exportEntrySchema } from "#shared/td.ts";
import { Refusal } from "#tracker/rules/refusal.ts";
import { dependencyOf } from "./dependencies.ts";
import { copyFor } from "./export.ts";
import type { Change, View } from "./project.ts";
import { supersedeReviews } from "./records.ts";

const instant = z.iso.datetime({ offset: true });
const ISSUE_TIMES = ["created_at", "updated_at", "reviewed_at", "closed_at", "deleted_at"] as const;

/** td's shapes, and what the store needs beyond them. Titles, parents and the like are taken as they are. */
const entrySchema = exportEntrySchema.superRefine(({ issue, logs, handoffs, files }, context) => {
  const refuse = (message: string, ...path: Array<string | number>) =>
    context.addIssue({ code: "custom", message, path });
  const checkTime = (time: string | null, ...path: Array<string | number>) => {
    if (time !== null && !instant.safeParse(time).success)
      refuse(`"${time}" is not a time such as 2026-01-31T09:00:00Z`, ...path);
  };
  if (!issue.id.trim()) refuse("it is empty", "issue", "id");
  for (const field of ["points", "defer_count"] as const) {
    if (!Number.isSafeInteger(issue[field])) refuse("it is not a whole number", "issue", field);
  }
  for (const field of ISSUE_TIMES) checkTime(issue[field], "issue", field);
  for (const [index, log] of logs.entries()) checkTime(log.timestamp, "logs", index, "timestamp");
  for (const [index, handoff] of handoffs.entries()) checkTime(handoff.timestamp, "handoffs", index, "timestamp");
  for (const [index, file] of files.entries()) checkTime(file.linked_at, "files", index, "linked_at");
});

const refusal = (problem: string) => new Refusal("invalid", `nothing was imported: ${problem}`);

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw refusal(`the file is not JSON in UTF-8 (${error}). For Markdown, add --format md`);
  }
}

/** Checks the whole of what `td export` wrote, and names the first item at fault. */
export function parseExport(text: string): ExportEntry[] {
  const items = parseJson(text) ?? [];
  if (!Array.isArray(items)) throw refusal("the file must hold a list of issues, as `td export` writes it");
  const seen = new Set<string>();
  return items.map((item, index) => {
    const name = `item ${index + 1}${item?.issue?.id ? ` (${item.issue.id})` : ""}`;
    const { data, error } = entrySchema.safeParse(item);
    if (!data)
      throw refusal(`${name}, ${error.issues[0]?.path.join(".") || "as a whole"}: ${error.issues[0]?.message}`);
    if (seen.has(data.issue.id)) throw refusal(`${name} repeats the id of an earlier item`);
    seen.add(data.issue.id);
    return data;
  });
}

export function knownIds({ store }: View, entries: ExportEntry[]): string[] {
  return entries.map(({ issue }) => issue.id).filter((id) => store.issues.count({ id }) > 0);
}

/** Stores an issue's logs or handoffs. Those that it has already stay single, and an id that is taken is extended. */
function mergeRows<Row extends { id: string; issue_id: string }>(
  table: { find(match: { id: string }): Row | undefined; put(row: Row): void },
  rows: Row[],
): void {
  const content = ({ id, ...rest }: Row) => JSON.stringify(Object.entries(rest).sort());
  for (const row of rows) {
    let { id } = row;
    let holder = table.find({ id });
    for (; holder && content(holder) !== content(row); holder = table.find({ id })) id = `${id}-${row.issue_id}`;
    if (!holder) table.put({ ...row, id });
  }
}

function putEntry(change: Change, { issue, logs, handoffs, dependencies, files }: ExportEntry): void {
  const { store } = change;
  const issue_id = issue.id;
  store.issues.put(issue);
  mergeRows(
    store.logs,
    logs.map((log) => (log.issue_id ? { ...log, issue_id } : copyFor(issue_id, log))),
  );
  // The file lists the newest first, and of two with the same time the one stored last is the latest.
  mergeRows(store.handoffs, handoffs.map((handoff) => ({ ...handoff, issue_id })).reverse());
  for (const edge of dependencies)
    store.dependencies.put(dependencyOf(issue_id, edge.depends_on_id, edge.relation_type));
  for (const file of files) store.files.put({ ...file, issue_id });
}

/** Known ids are skipped. With `force` they take the file's fields, dependencies and files, and keep their history. */
export function importEntries(change: Change, entries: ExportEntry[], force: boolean): string[] {
  const known = new Set(knownIds(change, entries));
  for (const entry of entries) {
    const own = { issue_id: entry.issue.id };
    if (known.has(own.issue_id)) {
      if (!force) continue;
      supersedeReviews(change, own.issue_id);
      change.store.dependencies.remove(own);
      change.store.files.remove(own);
    }
    putEntry(change, entry);
  }
  return [...known];
}
