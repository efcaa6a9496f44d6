import { z } from "zod";
import { type ExportEntry, exportEntrySchema } from "#shared/td.ts";
import { isDay } from "#tracker/rules/days.ts";
import { Refusal } from "#tracker/rules/refusal.ts";
import { spell, WORDS } from "#tracker/rules/words.ts";
import { dependencyOf } from "./dependencies.ts";
import { copyFor } from "./export.ts";
import { supersedeReviews } from "./records.ts";
import type { Change } from "./view.ts";

const instant = z.iso.datetime({ offset: true });
const ISSUE_TIMES = ["created_at", "updated_at", "reviewed_at", "closed_at", "deleted_at"] as const;

/** Early versions of td wrote a single handoff, and dependencies as bare ids. */
const earlyForms = z.looseObject({ handoff: z.unknown(), handoffs: z.unknown(), dependencies: z.unknown() }).partial();

function inPresentForm(item: unknown): unknown {
  const early = earlyForms.safeParse(item).data;
  if (!early) return item;
  const { handoff, handoffs, dependencies } = early;
  const edge = (blocker: unknown) =>
    typeof blocker === "string" ? { issue_id: "", depends_on_id: blocker, relation_type: "depends_on" } : blocker;
  return {
    ...early,
    handoffs: handoffs ?? (handoff ? [handoff] : []),
    dependencies: Array.isArray(dependencies) ? dependencies.map(edge) : dependencies,
  };
}

/** td's shapes, and what the rules and the store need beyond them. Free text and references are taken as they are. */
const entrySchema = exportEntrySchema.transform((entry, context) => {
  const { issue, logs, handoffs, dependencies, files } = entry;
  const refuse = (message: string, ...path: Array<string | number>) =>
    context.addIssue({ code: "custom", message, path });
  const checkTime = (time: string | null, ...path: Array<string | number>) => {
    if (time !== null && !instant.safeParse(time).success)
      refuse(`"${time}" is not a time such as 2026-01-31T09:00:00Z`, ...path);
  };
  for (const field of ["id", "title"] as const) if (!issue[field].trim()) refuse("it is empty", "issue", field);
  for (const field of ["status", "type", "priority"] as const) {
    const word = spell(field, issue[field]);
    if (word) issue[field] = word;
    else refuse(`"${issue[field]}" is not one of ${WORDS[field].join(", ")}`, "issue", field);
  }
  for (const field of ["points", "defer_count"] as const) {
    if (!Number.isSafeInteger(issue[field]) || issue[field] < 0)
      refuse(`${issue[field]} is not a whole number from 0 up`, "issue", field);
  }
  for (const field of ["defer_until", "due_date"] as const) {
    const day = issue[field];
    if (day && !isDay(day)) refuse(`"${day}" is not a day such as 2026-01-31`, "issue", field);
  }
  for (const field of ISSUE_TIMES) checkTime(issue[field], "issue", field);
  for (const [index, log] of logs.entries()) checkTime(log.timestamp, "logs", index, "timestamp");
  for (const [index, handoff] of handoffs.entries()) checkTime(handoff.timestamp, "handoffs", index, "timestamp");
  for (const [index, file] of files.entries()) checkTime(file.linked_at, "files", index, "linked_at");
  // td's import of an early export leaves dependencies that name nothing.
  return { ...entry, dependencies: dependencies.filter((edge) => edge.depends_on_id) };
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
    const { data, error } = entrySchema.safeParse(inPresentForm(item));
    if (!data)
      throw refusal(`${name}, ${error.issues[0]?.path.join(".") || "as a whole"}: ${error.issues[0]?.message}`);
    if (seen.has(data.issue.id)) throw refusal(`${name} repeats the id of an earlier item`);
    seen.add(data.issue.id);
    return data;
  });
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

/** Returns the known ids, which are skipped. With `force` they take the file's fields and links, and keep their history. */
export function importEntries(change: Change, entries: ExportEntry[], force: boolean): string[] {
  const skipped: string[] = [];
  for (const entry of entries) {
    const own = { issue_id: entry.issue.id };
    if (change.store.issues.count({ id: own.issue_id }) > 0) {
      if (!force) {
        skipped.push(own.issue_id);
        continue;
      }
      supersedeReviews(change, own.issue_id);
      change.store.dependencies.remove(own);
      change.store.files.remove(own);
    }
    putEntry(change, entry);
  }
  return skipped;
}
