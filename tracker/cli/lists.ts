import type { Issue } from "#shared/td.ts";
import { PROGRAM } from "#tracker/host/program.ts";
import { Refusal } from "#tracker/operations/failure.ts";
import { FIELDS, type Filter, issuesWhere, listIssues, searchIssues } from "#tracker/operations/listing.ts";
import { readyIssues, reviewQueue } from "#tracker/operations/overview.ts";
import { idsOf, withoutEmpties } from "#tracker/operations/records.ts";
import type { View } from "#tracker/operations/view.ts";
import { command } from "./command.ts";
import { createCommand } from "./edit.ts";
import { issuesJson, row, sayIssues, section } from "./format.ts";
import { count, flag, list, type Options, word } from "./options.ts";
import type { Shell } from "./shell.ts";
import { fullLines, readFull } from "./show.ts";

const FILTER_OPTIONS = {
  statuses: list("-s --status", "statuses, or all"),
  types: list("-t --type", "types"),
  priority: word("-p --priority", "P1, or a comparison such as <=P1"),
  labels: list("-l --labels --label", "labels, all of which must match"),
  limit: count("-n --limit", "at most this many (50); 0 is all"),
};

const LIST_OPTIONS = {
  ...FILTER_OPTIONS,
  all: flag("-a --all", "closed and deferred issues too"),
  open: flag("-o --open", "only open issues"),
  mine: flag("-m --mine", "only those that you implement"),
  reviewable: flag("--reviewable", "only those that you can review"),
  includeApproved: flag("--include-approved", ""),
  text: word("-q --search", "text in the id, title or description"),
  tdq: word("-f --filter", "a TDQ query"),
  ids: list("-i --id", "these ids"),
  parent: word("--parent", "children of this issue"),
  epic: word("--epic", "all descendants of this issue"),
  implementer: word("--implementer", "a session"),
  reviewer: word("--reviewer", "a session"),
  points: word("--points", "3, >=5 or 1-5"),
  created: word("--created", "2026-01-31, after:DATE, before:DATE or DATE..DATE"),
  updated: word("--updated", "as --created"),
  closed: word("--closed", "as --created"),
  deferred: flag("--deferred", "only deferred issues"),
  surfacing: flag("--surfacing", "those whose deferral has ended"),
  overdue: flag("--overdue", "those past their due date"),
  dueSoon: flag("--due-soon", "those due within 3 days"),
  sort: word("--sort", "a field, such as created or title"),
  reverse: flag("-r --reverse", "reverse the order"),
  long: flag("--long", "show each in full"),
  format: word("--format", "short, long or json"),
  usual: flag("--short --no-pager", ""),
};

function baseFilter({ statuses = [], types, priority, labels, limit = 50 }: Options<typeof FILTER_OPTIONS>): Filter {
  return {
    statuses: statuses.includes("all") ? [] : statuses,
    types,
    labels,
    comparisons: { priority },
    limit: limit || undefined,
  };
}

function listFilter(view: View, words: string[], options: Options<typeof LIST_OPTIONS>): Filter {
  const { all, ids, text, parent, epic, priority, reviewer, points, created, updated, closed } = options;
  const { sort = "priority" } = options;
  const statuses = options.open ? ["open"] : options.statuses;
  const tdq = [options.tdq, words.join(" ")].filter(Boolean).join(" ");
  const implementer = options.mine ? view.session.id : options.implementer;
  const dates = (["deferred", "surfacing", "overdue", "dueSoon"] as const).find((name) => options[name]);
  return {
    ...baseFilter({ ...options, statuses }),
    ...{ tdq, ids, text, parent, epic },
    comparisons: { priority, implementer, reviewer, points, created, updated, closed },
    hideClosed: !(all || tdq || statuses || closed),
    dates: dates ?? (all || tdq ? undefined : "awake"),
    sort: options.reverse ? `-${sort}` : sort,
  };
}

function sayPage(shell: Shell, { issues, total }: ReturnType<typeof listIssues>, onlyIds = false): void {
  if (onlyIds) shell.say(idsOf(issues), issuesJson(issues));
  else sayIssues(shell, issues, "No issues found");
  if (total > issues.length) shell.warn(`showing ${issues.length} of ${total}; -n 0 shows all`);
}

function sayReviewable({ visit, say }: Shell, includeApproved?: boolean): void {
  const { reviewable, approved: closable } = visit(reviewQueue);
  const approved = includeApproved ? closable : [];
  const lines = [
    section("AWAITING YOUR REVIEW", reviewable.map(row)),
    section("APPROVED, READY TO CLOSE", approved.map(row)),
  ];
  say(lines.some(Boolean) ? lines : "Nothing to review", {
    awaiting: issuesJson(reviewable),
    ready_to_close: issuesJson(approved),
  });
}

function listCommand(usage: string, type?: string) {
  return command({
    usage,
    summary: `list unfinished ${type ?? "issue"}s, by priority`,
    options: LIST_OPTIONS,
    run(shell, words, options) {
      if (options.reviewable) return sayReviewable(shell, options.includeApproved);
      const page = shell.read((view) =>
        listIssues(view, listFilter(view, words, type ? { ...options, types: [type] } : options)),
      );
      if (shell.json || !(options.long || options.format === "long")) return sayPage(shell, page);
      shell.say(shell.read((view) => page.issues.map(({ id }) => [fullLines(readFull(view, id)), "---"])));
    },
  });
}

/** `epic` and `task`. Agents also type `task "title"`, which creates one. */
function typeCommand(type: string) {
  const create = createCommand("create [title...]", type);
  return command({
    ...create,
    usage: `${type} [title...]`,
    summary: `create or list ${type}s`,
    subcommands: [create, listCommand("list|ls [query...]", type)],
    run(shell, words, options) {
      // A lone word is more likely a mistaken subcommand, and `task show td-1` is no title either.
      if (words.length === 1 && words[0]?.includes(" ")) return create.run?.(shell, words, options);
      throw new Refusal("invalid", `${type} takes create, list or a quoted title`, `${type} create "<title>"`);
    },
  });
}

const TDQ_HELP = `Conditions: field = value (also != ~ !~ < <= > >=), a function, or text. Join them with AND, OR, NOT and ( ).
Fields: ${[...FIELDS.keys()].join(" ")}
Functions: is(status) has(field) label(x) any|all|none(field, v...) child_of(id) descendant_of(id) blocks(id)
  blocked_by(id) linked_to("path") is_ready() has_open_deps() rework()
Values: @me EMPTY 2026-01-31 -7d today this_week. Order: sort:-updated
Example: type = bug AND priority <= P1 AND created >= -7d`;

const query = command({
  usage: "query [tdq...]",
  summary: "list the issues that match a TDQ query, closed ones too",
  details: TDQ_HELP,
  options: {
    limit: FILTER_OPTIONS.limit,
    format: word("-o --output", "table, json, ids or count"),
    sort: word("--sort", "field or -field"),
    explain: flag("--fields --examples --explain", "describe the language"),
    scan: word("--max-scan", ""),
  },
  run(shell, words, { limit, format, sort, explain }) {
    if (explain || words.length === 0) return shell.say(TDQ_HELP);
    const page = shell.read((view) => listIssues(view, { ...baseFilter({ limit }), tdq: words.join(" "), sort }));
    if (format === "count" && !shell.json) return shell.say(String(page.total));
    sayPage(shell, page, format === "ids");
  },
});

const fixedList = (usage: string, what: string, find: (view: View) => Issue[]) =>
  command({ usage, summary: `list ${what}`, run: (shell) => sayIssues(shell, shell.read(find), `No ${what}`) });

export const listCommands = [
  listCommand("list|ls [query...]"),
  fixedList("ready", "open issues that wait for nothing", readyIssues),
  fixedList("blocked", "blocked issues", (view) => issuesWhere(view, "is(blocked)")),
  fixedList("deleted", "deleted issues", (view) => issuesWhere(view, "", { deleted: "only" })),
  command({
    usage: "next",
    summary: "show the first ready issue",
    run({ read, say }) {
      const [issue] = read((view) => readyIssues(view, 1));
      say(
        issue ? [row(issue), `Begin with: ${PROGRAM} start ${issue.id}`] : "No open issues",
        issue ? withoutEmpties(issue) : null,
      );
    },
  }),
  command({
    usage: "in-review|ir",
    summary: "list issues in review",
    run({ read, say }) {
      const issues = read((view) => issuesWhere(view, "is(in_review)"));
      const lines = issues.map((issue) => `${row(issue)}  (impl: ${issue.implementer_session ?? "none"})`);
      say(lines.length > 0 ? lines : "No issues in review", issuesJson(issues));
    },
  }),
  command({
    usage: "reviewable",
    summary: "list the issues that you can review",
    options: { includeApproved: flag("--include-approved", "also those that are approved and can be closed") },
    run: (shell, _, { includeApproved }) => sayReviewable(shell, includeApproved),
  }),
  command({
    usage: "search <text...>",
    summary: "find text in issues, logs and handoffs",
    options: { ...FILTER_OPTIONS, showScore: flag("--show-score", "show how well each matches") },
    run({ read, say }, words, options) {
      const matches = read((view) => searchIssues(view, words.join(" "), baseFilter(options)));
      const lines = matches.map((match) => row(match.Issue) + (options.showScore ? `  (score: ${match.Score})` : ""));
      say(
        lines.length > 0 ? lines : "No issues found",
        matches.map((match) => ({ ...match, Issue: withoutEmpties(match.Issue) })),
      );
    },
  }),
  query,
  typeCommand("epic"),
  typeCommand("task"),
];
