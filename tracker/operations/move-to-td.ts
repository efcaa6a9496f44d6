import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { findRoot } from "#shared/node/root.ts";
import { type Board, boardSchema, type ExportEntry, exportEntrySchema } from "#shared/td.ts";
import { STATUSES, TRACKER_FOLDERS } from "#shared/vocabulary.ts";
import { webCaller } from "#tracker/host/caller.ts";
import { readText } from "#tracker/host/files.ts";
import { ignoreInGit } from "#tracker/host/ignore.ts";
import { findServer, portFilePath } from "#tracker/host/port-file.ts";
import { PROGRAM } from "#tracker/host/program.ts";
import { findTd, tdIn } from "#tracker/host/td.ts";
import { Refusal } from "#tracker/rules/refusal.ts";
import { boardCards, listBoards, pinsOf } from "./boards.ts";
import { POLICY_FEATURE, readConfigFile } from "./config.ts";
import { exportEntries, exportJson } from "./export.ts";
import { MOVED_FOLDER, type Project } from "./project.ts";
import { dropSpare } from "./spare.ts";
import type { View } from "./view.ts";

type Td = ReturnType<typeof tdIn>;

const STOP_PATIENCE = 8_000;
const differs = (what: string) => new Refusal("internal", `nothing was moved: td's copy of ${what} differs from ours`);

function refuseIfTdIsThere(root: string): void {
  const tdRoot = findRoot(root, [TRACKER_FOLDERS.td]);
  if (!tdRoot || !existsSync(join(tdRoot, TRACKER_FOLDERS.td))) return;
  throw new Refusal(
    "conflict",
    `td already has a project for this folder (${tdRoot}). To add these issues to it:
  ${PROGRAM} export --all -o td-lite.json
  td import td-lite.json
td's import skips ids that it knows, so compare the counts. Do not add --force, which erases their logs.`,
  );
}

export function tdForMove(root: string, named?: string): string {
  refuseIfTdIsThere(root);
  const td = findTd(named);
  if (td) return td;
  const problem = named ? `${named} is not td` : "td is not on PATH";
  throw new Refusal("invalid", `${problem}: see https://github.com/marcus/td#installation`, "move-to-td --td <path>");
}

async function stopServer({ store }: View, folder: string): Promise<void> {
  const server = await findServer(folder, store.sessions.find({ key: webCaller().key })?.id);
  if (!server) return;
  process.kill(server.pid);
  // One that lingers can do no harm: it is locked out now, and stops by itself once the folder is gone.
  const deadline = Date.now() + STOP_PATIENCE;
  while (existsSync(portFilePath(folder)) && Date.now() < deadline) await sleep(20);
}

/** An entry's content, whatever the order of its lists' rows and the spelling of its times. */
function fingerprint({ issue, ...lists }: ExportEntry): string {
  const text = (row: object) =>
    JSON.stringify(
      Object.entries(row)
        .sort()
        .map(([key, value]) => (/_at$|^timestamp$/.test(key) ? Date.parse(value) : value)),
    );
  const { logs, handoffs, dependencies, files } = lists;
  return JSON.stringify([[issue], logs, handoffs, dependencies, files].map((rows) => rows.map(text).sort()));
}

function copyIssues(view: View, td: Td, draft: string): number {
  const entries = exportEntries(view, true);
  writeFileSync(join(draft, "issues.json"), exportJson(entries));
  td("import", "issues.json");
  const copied = z.array(exportEntrySchema).parse(JSON.parse(td("export", "--all")) ?? []);
  const copies = new Map(copied.map((entry) => [entry.issue.id, fingerprint(entry)]));
  const wrong = entries.filter((entry) => copies.get(entry.issue.id) !== fingerprint(entry));
  if (wrong.length > 0) throw differs(wrong.map((entry) => entry.issue.id).join(", "));
  return entries.length;
}

const cardsSchema = z.array(z.object({ has_position: z.boolean(), issue: z.object({ id: z.string() }) })).nullable();

/** Returns the boards on which td shows other cards, since it reads their query differently. */
function copyBoards(view: View, td: Td): Board[] {
  const changed: Board[] = [];
  for (const board of listBoards(view)) {
    let { id } = board;
    if (!board.is_builtin) {
      id = /.*\((bd-\w+)\)/s.exec(td("board", "create", `--query=${board.query}`, "--", board.name))?.[1] ?? "";
      td("board", "edit", id, "--view-mode", board.view_mode);
    }
    const pins = pinsOf(view, board);
    for (const [index, pin] of pins.entries()) td("board", "move", id, pin.issue_id, String(index + 1));

    const copy = z
      .array(boardSchema)
      .parse(JSON.parse(td("board", "list", "--json")))
      .find((found) => found.id === id);
    if (copy?.name !== board.name || copy.query !== board.query) throw differs(`the board "${board.name}"`);
    if (pins.length === 0 && !board.query) continue;
    const shown = cardsSchema.parse(
      JSON.parse(td("board", "show", id, "--json", ...STATUSES.flatMap((status) => ["-s", status]))),
    );
    // Only cards that both show are compared, since a query may depend on what td does not import, as rework() does.
    const pinned = (cards: typeof shown) => (cards ?? []).flatMap((card) => (card.has_position ? card.issue.id : []));
    const cards = boardCards(view, board, {});
    const [ours, theirs] = [pinned(cards), pinned(shown)];
    const common = (ids: string[], others: string[]) => ids.filter((issueId) => others.includes(issueId)).join();
    if (common(ours, theirs) !== common(theirs, ours)) throw differs(`the order of the board "${board.name}"`);
    const sortedIds = (all: typeof shown) =>
      (all ?? [])
        .map(({ issue }) => issue.id)
        .sort()
        .join();
    if (sortedIds(cards) !== sortedIds(shown)) changed.push(board);
  }
  return changed;
}

function copySettings(root: string, td: Td, tdFolder: string): void {
  const { feature_string_flags, title_min_length, title_max_length } = readConfigFile(root);
  const path = join(tdFolder, "config.json");
  const existing = existsSync(path) ? JSON.parse(readText(path)) : {};
  writeFileSync(path, JSON.stringify({ ...existing, title_min_length, title_max_length }, null, 2));
  const policy = feature_string_flags[POLICY_FEATURE];
  if (!policy) return;
  td("feature", "set", POLICY_FEATURE, String(policy));
  if (!td("feature", "get", POLICY_FEATURE).includes(`=${policy}`)) throw differs("the review policy");
}

/**
 * Builds and checks a td project while writers are locked out, then puts it in place and sets our folder aside.
 * A writer that waited for the lock finds the folder gone, and is told that the project has moved.
 */
export function moveToTd(project: Project, executable: string) {
  const { root, folder } = project;
  return project.withoutWriters(async (view) => {
    await stopServer(view, folder);
    // Inside our folder it is out of git's sight, and on the file system where it will stay.
    const draft = join(folder, "moving");
    const tdFolder = join(draft, TRACKER_FOLDERS.td);
    const td = tdIn(executable, draft);
    rmSync(draft, { recursive: true, force: true });
    let issues: number;
    let changedBoards: Board[];
    try {
      mkdirSync(draft);
      td("init");
      issues = copyIssues(view, td, draft);
      changedBoards = copyBoards(view, td);
      copySettings(root, td, tdFolder);
      ignoreInGit(tdFolder);
      refuseIfTdIsThere(root);
      renameSync(tdFolder, join(root, TRACKER_FOLDERS.td));
    } finally {
      rmSync(draft, { recursive: true, force: true });
    }
    const kept = join(root, existsSync(join(root, MOVED_FOLDER)) ? `${MOVED_FOLDER}-${Date.now()}` : MOVED_FOLDER);
    ignoreInGit(folder);
    renameSync(folder, kept);
    dropSpare(root);
    return { issues, kept, changedBoards };
  });
}
