import { resolve } from "node:path";
import { expandPath, hashFile, relativePath } from "#tracker/host/files.ts";
import { dirtyFiles, readCheckout } from "#tracker/host/git.ts";
import { addDependency, blockersOf, dependentsOf, ensureNoDependency } from "#tracker/operations/dependencies.ts";
import { asRefusal, Refusal } from "#tracker/operations/failure.ts";
import { FILE_ROLES, linkFiles } from "#tracker/operations/files.ts";
import { issueDetail } from "#tracker/operations/issues.ts";
import { orderOfWork } from "#tracker/operations/overview.ts";
import { getIssue, withoutEmpties } from "#tracker/operations/records.ts";
import { command } from "./command.ts";
import { row, section } from "./format.ts";
import { count, flag, list, word } from "./options.ts";
import type { Shell } from "./shell.ts";

const dependsOn = list("--depends-on", "issues that it waits for");

function addDependencies({ write, say, each }: Shell, id: string, blockers: string[]): void {
  if (blockers.length === 0) throw new Refusal("invalid", "which issue does it wait for?", `dep add ${id} <id>`);
  each(blockers, (blocker) => {
    try {
      const edge = write((change) => addDependency(change, id, blocker));
      say(`ADDED: ${edge.issue_id} depends on ${edge.depends_on_id}`);
    } catch (error) {
      // Like a repeated transition, a dependency that is there already is no failure.
      if (asRefusal(error).kind !== "conflict") throw error;
      say(asRefusal(error).message);
    }
  });
}

function listDependencies({ read, say }: Shell, id: string, blocking = false): void {
  const { issue, others } = read((view) => {
    const issue = getIssue(view, id);
    return { issue, others: (blocking ? dependentsOf : blockersOf)(view, issue.id) };
  });
  const lines = [row(issue), section(blocking ? "Blocks" : "Depends on", others.map(row)) || "No dependencies"];
  say(lines, {
    issue: withoutEmpties(issue),
    [blocking ? "blocked" : "dependencies"]: others.map((other) => other.id),
  });
}

const dep = command({
  usage: "dep <id> [blockers...]",
  summary: "list or add what an issue waits for",
  options: { blocking: flag("--blocking", "list what waits for it instead") },
  subcommands: [
    command({
      usage: "add <id> [blockers...]",
      summary: "make an issue wait for others",
      options: { dependsOn },
      run: (shell, [id = "", ...blockers], options) =>
        addDependencies(shell, id, [...blockers, ...(options.dependsOn ?? [])]),
    }),
    command({
      usage: "rm|remove <id> <blocker>",
      summary: "remove a dependency",
      run({ write, say }, [id = "", blocker = ""]) {
        const { issue_id, depends_on_id } = write((change) => ensureNoDependency(change, id, blocker));
        say(`REMOVED: ${issue_id} no longer depends on ${depends_on_id}`);
      },
    }),
  ],
  run(shell, [id = "", ...blockers], { blocking }) {
    if (blockers.length > 0) return addDependencies(shell, id, blockers);
    listDependencies(shell, id, blocking);
  },
});

const deps = command({
  usage: "depends-on|deps|dependencies <id>",
  summary: "list what an issue waits for",
  run: (shell, [id = ""]) => listDependencies(shell, id),
});

const criticalPath = command({
  usage: "critical-path",
  summary: "show the order of work that unblocks the most",
  options: { limit: count("-n --limit", "at most this many (10)") },
  run({ read, say }, _, { limit = 10 }) {
    const steps = read(orderOfWork);
    const first = (some: typeof steps) => some.slice(0, limit || undefined);
    const bottlenecks = steps.filter((step) => step.unblocks > 0);
    const lines = first(steps).map(
      ({ issue, unblocks }) => row(issue) + (unblocks > 0 ? `  unblocks ${unblocks}` : ""),
    );
    say(lines.length > 0 ? lines : "No unfinished issues", {
      critical_path: first(steps).map((step) => step.issue.id),
      ready_to_start: first(bottlenecks.filter((step) => !step.waiting && step.issue.status !== "blocked")).map(
        (step) => step.issue.id,
      ),
      bottleneck_ranking: first(bottlenecks).map(({ issue, unblocks }) => ({ id: issue.id, unblocks })),
    });
  },
});

/** Linked paths start at the project's root. In a linked worktree they start at its top, so they hold in every checkout. */
function baseFolder({ project }: Shell): string {
  const worktree = readCheckout(process.cwd())?.worktree;
  return worktree && worktree !== readCheckout(project.root)?.worktree && process.cwd().startsWith(worktree)
    ? worktree
    : project.root;
}

const link = command({
  usage: "link <id> [paths...]",
  summary: "link files, folders or patterns to an issue",
  options: { role: word("--role", FILE_ROLES.join(", ")), recursive: flag("--recursive", ""), dependsOn },
  run(shell, [id = "", ...patterns], options) {
    if (options.dependsOn) addDependencies(shell, id, options.dependsOn);
    if (options.dependsOn && patterns.length === 0) return;
    if (patterns.length === 0) throw new Refusal("invalid", "which files?", `link ${id} <path>`);
    const found = patterns.flatMap((pattern) => {
      const paths = expandPath(pattern);
      if (paths.length === 0) throw new Refusal("invalid", `no file matches ${pattern}, so nothing was linked`);
      return paths;
    });
    const base = baseFolder(shell);
    const files = [...new Set(found)].map((path) => ({ path: relativePath(base, path), hash: hashFile(path) ?? "" }));
    const issue = shell.write((change) => linkFiles(change, id, files, options.role ?? "implementation"));
    shell.say(`LINKED ${files.length} file(s) to ${issue}`, {
      action: "linked",
      issue,
      count: files.length,
      files: files.map((file) => file.path),
    });
  },
});

const files = command({
  usage: "files <id>",
  summary: "list an issue's files, and whether they changed since they were linked",
  options: {
    changed: flag("--changed", "only changed files"),
    untracked: flag("-u --untracked", "also changed files that are not linked"),
  },
  run(shell, [id = ""], { changed, untracked }) {
    const linked = shell.read((view) => issueDetail(view, id)).files;
    const base = baseFolder(shell);
    const lines = linked.flatMap(({ file_path, role, linked_sha }) => {
      const hash = hashFile(resolve(base, file_path));
      const state = hash === linked_sha ? "unchanged" : hash ? "modified" : "deleted";
      return changed && state === "unchanged" ? [] : `${file_path}  ${role}  [${state}]`;
    });
    const dirty = untracked ? Object.values(dirtyFiles(base)).flat() : [];
    const unlinked = dirty.filter((path) => !linked.some((file) => file.file_path === path));
    shell.say([lines.length > 0 ? lines : "No files", section("NOT LINKED", unlinked)], linked);
  },
});

export const linkCommands = [dep, deps, criticalPath, link, files];
