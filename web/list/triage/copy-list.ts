import { statusLook } from "#web/issue/icons.tsx";
import { projectOf } from "#web/live/hooks.ts";
import { type IssueRow, useLive } from "#web/live/store.ts";
import { copyText } from "#web/ui/copy.tsx";
import { toast } from "#web/ui/toast.tsx";
import { plural } from "#web/ui/words.tsx";
import { toCsv, toMarkdownTable } from "./csv-and-markdown.ts";
import { listedRows, selectedRows } from "./selection.ts";

type Columns = Record<string, (row: IssueRow) => string | null>;

const MAIN_COLUMNS: Columns = {
  Project: (row) => projectOf(useLive.getState(), row.project)?.name ?? row.project,
  ID: (row) => row.id,
  Title: (row) => row.title,
  Status: (row) => statusLook(row.status).name,
  Priority: (row) => row.priority,
  Type: (row) => row.type,
  Labels: (row) => row.labels.join(", "),
};

const ALL_COLUMNS: Columns = {
  ...MAIN_COLUMNS,
  Points: (row) => String(row.points || ""),
  Parent: (row) => row.parent_id,
  Sprint: (row) => row.sprint,
  Due: (row) => row.due_date,
  "Deferred until": (row) => row.defer_until,
  "Waits for": (row) => row.blockers.join(", "),
};

const FORMATS = {
  Markdown: { columns: MAIN_COLUMNS, write: toMarkdownTable },
  CSV: { columns: ALL_COLUMNS, write: toCsv },
};

/** Copies the selected issues, or else all that the page lists. */
export async function copyList(format: keyof typeof FORMATS): Promise<void> {
  const selected = selectedRows();
  const rows = selected.length > 0 ? selected : listedRows();
  if (rows.length === 0) return toast("There are no issues to copy.");
  const { columns, write } = FORMATS[format];
  const cells = rows.map((row) => Object.values(columns).map((cellOf) => cellOf(row) ?? ""));
  await copyText(write([Object.keys(columns), ...cells]), `${plural(rows.length, "issue")} as ${format}`);
}
