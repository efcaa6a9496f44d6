import { basename, dirname, join } from "node:path";
import type { FileKind } from "#shared/context.ts";
import type { Disk, Origin } from "./disk.ts";
import { isMarkdown } from "./places.ts";
import type { Tree } from "./tree.ts";

/** A path at which agents look for context. Whether a file is there, and may be read, is not yet known. */
export interface Candidate {
  path: string;
  kind: FileKind;
  origin: Origin;
}

const INSTRUCTIONS = ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md", "AGENTS.md"];
const STATE_FOLDERS = [".", "docs", ".claude"];
const NESTED = /\/(claude|claude\.local|agents)\.md$|\/\.claude\/(rules\/.+|skills\/[^/]+\/skill\.md)$/i;
/** In a manual, a lower-case agents.md is a page about agents. */
const MANUAL_PAGE =
  /(^|\/)([Dd]ocs?|documentation|content|pages|guides?|references?|website|site|wiki|commands|providers)\/(.*\/)?(agents|claude|Agents|Claude)\.md$/;
const DECISION = /(^|[/_-])(adrs?|decisions?|decision-records?)([/._-]|$)/i;
const GOTCHAS = /gotcha|pitfall|lessons|known-issues/i;

/** The path as it is spelled on disk, if anything is there. */
function existingPath(disk: Disk, path: string, origin: Origin): string[] {
  const folder = disk.locate(dirname(path), origin);
  const entry = folder.state === "folder" && disk.entry(folder.real, basename(path));
  return entry ? [join(dirname(path), entry.name)] : [];
}

/** The Markdown below a named place, whatever .gitignore says. A symlink that leads elsewhere is listed itself. */
function markdownBelow(disk: Disk, path: string, origin: Origin, entered = new Set<string>()): string[] {
  const found = disk.locate(path, origin);
  if (found.state === "outside") return [path];
  if (found.state !== "folder") return found.state === "file" && isMarkdown(path) ? [path] : [];
  if (entered.has(found.real) || basename(path) === "node_modules") return [];
  entered.add(found.real);
  return disk
    .list(found.real)
    .filter((entry) => !entry.isFile() || isMarkdown(entry.name))
    .flatMap((entry) => markdownBelow(disk, join(path, entry.name), origin, entered))
    .sort();
}

function skillsIn(disk: Disk, path: string, origin: Origin): string[] {
  const found = disk.locate(path, origin);
  if (found.state !== "folder") return found.state === "outside" ? [path] : [];
  return disk
    .list(found.real)
    .map(({ name }) => join(path, name))
    .flatMap((skill) =>
      disk.locate(skill, origin).state === "outside" ? [skill] : existingPath(disk, join(skill, "SKILL.md"), origin),
    )
    .sort();
}

const as = (kind: FileKind, origin: Origin, paths: string[]) => paths.map((path) => ({ path, kind, origin }));

export function findAtStart(disk: Disk): Candidate[] {
  const { root, config } = disk.places;
  const settings = [
    { folder: join(root, ".claude"), origin: "project" },
    { folder: config, origin: "user" },
  ] as const;
  const own = INSTRUCTIONS.flatMap((name) => existingPath(disk, join(root, name), "project"));
  return [
    ...as("instructions", "project", own),
    ...as("instructions", "user", existingPath(disk, join(config, "CLAUDE.md"), "user")),
    ...settings.flatMap(({ folder, origin }) => [
      ...as("rule", origin, markdownBelow(disk, join(folder, "rules"), origin)),
      ...as("skill", origin, skillsIn(disk, join(folder, "skills"), origin)),
    ]),
  ];
}

export function findMemory(disk: Disk): Candidate[] {
  const [index = disk.memory] = existingPath(disk, join(disk.memory, "MEMORY.md"), "user");
  return markdownBelow(disk, disk.memory, "user").map((path) => ({
    path,
    kind: path === index ? "index" : "memory",
    origin: "user",
  }));
}

export function findState(disk: Disk, kind: "handoff" | "status"): Candidate[] {
  const paths = STATE_FOLDERS.flatMap((folder) =>
    existingPath(disk, join(disk.places.root, folder, `${kind}.md`), "project"),
  );
  return as(kind, "project", paths);
}

export function findNested(disk: Disk, tree: Tree): Candidate[] {
  // CLAUDE.local.md is meant to be ignored by git.
  const paths = new Set([
    ...tree.markdown.filter((path) => NESTED.test(path) && !MANUAL_PAGE.test(path)),
    ...tree.endingIn("CLAUDE.local.md"),
  ]);
  return as(
    "nested",
    "project",
    [...paths].map((path) => join(disk.places.root, path)),
  );
}

/** Ignored files in `docs/` are build output, unless the whole folder is kept out of git. */
export function findDocs(disk: Disk, tree: Tree): Candidate[] {
  const { root } = disk.places;
  const walked = tree.markdown.filter((path) => /^docs\//i.test(path)).map((path) => join(root, path));
  const isPlainFolder = disk.entry(root, "docs")?.isDirectory() && !tree.ignores("docs/");
  return (isPlainFolder ? walked : markdownBelow(disk, join(root, "docs"), "project")).map((path) => {
    const name = path.slice(root.length);
    return { path, origin: "project", kind: GOTCHAS.test(name) ? "gotchas" : DECISION.test(name) ? "decision" : "doc" };
  });
}
