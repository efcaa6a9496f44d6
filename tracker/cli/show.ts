import type { Issue, LinkedFile, Log, Review } from "#shared/td.ts";
import { commitsSince, diffSince, dirtyFiles, readCheckout } from "#tracker/host/git.ts";
import { blockersOf, dependentsOf } from "#tracker/operations/dependencies.ts";
import { type IssueDetail, issueDetail, setFocus } from "#tracker/operations/issues.ts";
import { issuesWhere } from "#tracker/operations/listing.ts";
import { focusedIssue, obviousIssue, type Tree, treeOf } from "#tracker/operations/overview.ts";
import { childrenOf, getIssue, withoutEmpties } from "#tracker/operations/records.ts";
import type { View } from "#tracker/operations/view.ts";
import { command, leftOut } from "./command.ts";
import { ago, handoffLines, indent, result, row, section, statusTag, typeTag } from "./format.ts";
import { count, flag, word } from "./options.ts";
import type { Lines, Shell } from "./shell.ts";

export function readFull(view: View, typed: string) {
  const detail = issueDetail(view, typed);
  const { id } = detail.issue;
  return { ...detail, blockers: blockersOf(view, id), waiting: dependentsOf(view, id), children: childrenOf(view, id) };
}

/** What happened in the caller's checkout since the issue was last started. */
function gitSince({ start }: IssueDetail) {
  if (!start) return undefined;
  const started = { start_commit: start.commit_sha, start_branch: start.branch, started_at: start.timestamp };
  const checkout = readCheckout(process.cwd());
  if (!checkout) return { started };
  const { modified, untracked } = dirtyFiles(checkout.worktree);
  const current = {
    current_commit: checkout.commit,
    current_branch: checkout.branch,
    commits_since_start: commitsSince(checkout.worktree, start.commit_sha),
    dirty_files: modified.length + untracked.length,
    ...diffSince(checkout.worktree, start.commit_sha),
  };
  return { started, current };
}

type Git = ReturnType<typeof gitSince>;

function gitLine(git: Git): Lines {
  if (!git) return false;
  const { started, current } = git;
  const since =
    current &&
    `; since then ${current.commits_since_start} commits, +${current.additions} -${current.deletions}, ${current.dirty_files} dirty files`;
  return `Git: started at ${started.start_commit.slice(0, 7)} (${started.start_branch}) ${ago(started.started_at)}${since ?? ""}`;
}

const logLine = ({ timestamp, type, message }: Log) => `[${ago(timestamp)}]${typeTag(type)} ${message}`;
const fileLine = ({ file_path, role }: LinkedFile) => `${file_path} (${role})`;
const reviewLine = ({ decision, reviewed_by, reviewer_session, superseded_at }: Review) =>
  `${decision} by ${reviewed_by || reviewer_session}${superseded_at ? " (superseded)" : ""}`;

function facts(named: Record<string, string | number | boolean | null>): string {
  return Object.entries(named)
    .flatMap(([name, value]) => (value ? `${name}: ${value}` : []))
    .join(" | ");
}

export function fullLines(full: ReturnType<typeof readFull>, git?: Git): Lines {
  const { issue, logs, reviews, files, comments } = full;
  const { type, priority, points, labels, parent_id, sprint, minor, due_date, defer_until } = issue;
  return [
    `${issue.id}: ${issue.title}`,
    `Status: ${statusTag(issue.status)}${issue.deleted_at ? " (deleted)" : ""}`,
    facts({ Type: type, Priority: priority, Points: points, Labels: labels.join(", "), Parent: parent_id }),
    facts({ Sprint: sprint, Minor: minor, Due: due_date, "Deferred until": defer_until }),
    facts({ Implementer: issue.implementer_session, Reviewer: issue.reviewer_session }),
    issue.description && ["Description:", issue.description],
    issue.acceptance && ["Acceptance Criteria:", issue.acceptance],
    handoffLines(full.handoff),
    section("SESSION LOG", logs.map(logLine)),
    section("REVIEWS", reviews.map(reviewLine)),
    gitLine(git),
    section("LINKED FILES", files.map(fileLine)),
    section("BLOCKED BY", full.blockers.map(row)),
    section("BLOCKS", full.waiting.map(row)),
    section("CHILDREN", full.children.map(row)),
    comments.length > 0 && `Comments: ${comments.length}`,
  ];
}

function summary({ id, title, description, status, type, priority, defer_until, defer_count, due_date }: Issue) {
  const dates = { defer_until, due_date, defer_count: defer_count || null };
  return { id, title, description, status, type, priority, ...withoutEmpties(dates) };
}

function fullJson({ issue, logs, handoff, reviews }: IssueDetail, git: Git) {
  const { acceptance, points, labels, minor, created_at, updated_at } = issue;
  const links = [
    "parent_id",
    "implementer_session",
    "reviewer_session",
    "review_requested_by_session",
    "closed_by_session",
  ] as const;
  const history = reviews.map(({ issue_id, requested_by_session, superseded_at, ...review }) => ({
    ...review,
    requested_by: requested_by_session ?? "",
    superseded: superseded_at !== null,
    superseded_at: superseded_at ?? undefined,
  }));
  const { done, remaining, decisions, uncertain } = handoff ?? {};
  return {
    ...summary(issue),
    ...{ acceptance, points, labels, minor, created_at, updated_at },
    ...Object.fromEntries(links.map((field) => [field, issue[field] ?? ""])),
    ...withoutEmpties({ reviewed_at: issue.reviewed_at, closed_at: issue.closed_at }),
    handoff: handoff
      ? { session: handoff.session_id, timestamp: handoff.timestamp, done, remaining, decisions, uncertain }
      : null,
    logs: logs.map(({ message, type, session_id, timestamp }) => ({ message, type, session: session_id, timestamp })),
    git: git && { ...git.started, ...git.current },
    review_history: history.length > 0 ? history : undefined,
  };
}

function showOne({ read, say }: Shell, id: string, withJson = true): void {
  const full = read((view) => readFull(view, id));
  const git = gitSince(full);
  say(fullLines(full, git), withJson ? fullJson(full, git) : undefined);
}

function treeLines({ type, id, title, status, children }: Tree): Lines {
  return [`${type} ${id}: ${title} ${statusTag(status)}`, indent(children.map(treeLines))];
}

/** With no id, the trees of all unfinished issues that have no parent. */
function showTree({ read, say }: Shell, id: string | undefined, depth = 0): void {
  const trees = read((view) => {
    const roots = id ? [getIssue(view, id)] : issuesWhere(view, "parent = EMPTY", { hideClosed: true });
    return roots.map((root) => treeOf(view, root, depth || Infinity));
  });
  say(trees.map(treeLines), id ? trees[0] : trees);
}

export const showCommands = [
  command({
    usage: "show|context|view|get [ids...]",
    summary: "show an issue with its handoff and log",
    options: {
      short: flag("--short", "one line"),
      tree: flag("--tree", "its descendants, as a tree"),
      format: word("-f --format", "json"),
      usual: flag("--long --children --handoff -m --render-markdown", ""),
    },
    run(shell, named, { short, tree }) {
      const [id = shell.read(obviousIssue).id, ...others] = named;
      if (tree) return showTree(shell, id);
      if (others.length === 0 && (!short || shell.json)) return showOne(shell, id);
      const all = shell.read((view) => [id, ...others].map((each) => readFull(view, each)));
      shell.say(
        all.map((full) => (short ? row(full.issue) : fullLines(full))),
        all.map((full) => summary(full.issue)),
      );
    },
  }),
  command({
    usage: "tree [id]",
    summary: "show an issue's descendants",
    options: { depth: count("--depth", "how many levels; 0 is all") },
    subcommands: [leftOut("tree add-child", "update <child> --parent <parent>")],
    run: (shell, [id], { depth }) => showTree(shell, id, depth),
  }),
  command({
    usage: "resume <id>",
    summary: "show an issue and focus on it",
    run(shell, [id = ""]) {
      const issue = shell.write((change) => setFocus(change, id));
      showOne(shell, id, false);
      shell.say(`FOCUSED ${issue?.id}`);
    },
  }),
  command({
    usage: "focus <id>",
    summary: "make an issue the default for log and handoff",
    run({ write, say }, [id = ""]) {
      const issue = write((change) => setFocus(change, getIssue(change, id).id));
      if (issue) say(`FOCUSED ${issue.id}`, result("focused", issue));
    },
  }),
  command({
    usage: "unfocus",
    summary: "clear the focus",
    run({ write, say }) {
      const previous = write((change) => {
        const focused = focusedIssue(change);
        setFocus(change, null);
        return focused;
      });
      say("UNFOCUSED", { action: "unfocused", previous_issue: previous?.id ?? "" });
    },
  }),
];
