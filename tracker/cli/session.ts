import { basename } from "node:path";
import { spareFolder } from "#shared/node/spare.ts";
import type { Issue, Session } from "#shared/td.ts";
import { STATUSES, TYPES } from "#shared/vocabulary.ts";
import { PROGRAM } from "#tracker/host/program.ts";
import { dependenciesOf } from "#tracker/operations/dependencies.ts";
import { type IssueDetail, issueDetail } from "#tracker/operations/issues.ts";
import { issuesWhere, listIssues } from "#tracker/operations/listing.ts";
import { countIssues, focusedIssue, readyIssues, reviewQueue, workInProgress } from "#tracker/operations/overview.ts";
import { withoutEmpties } from "#tracker/operations/records.ts";
import { issuesTouched, listSessions, renewSession, updateSession } from "#tracker/operations/sessions.ts";
import { protect } from "#tracker/operations/spare.ts";
import type { View } from "#tracker/operations/view.ts";
import { currentWork } from "#tracker/operations/work-sessions.ts";
import { command, leftOut } from "./command.ts";
import { ago, bullets, handoffLines, indent, issuesJson, row, rows, section } from "./format.ts";
import { flag } from "./options.ts";
import type { Lines } from "./shell.ts";

function describe({ id, name, agent_type, branch, previous_session_id }: Session): string {
  return `${id}${name && ` "${name}"`} [${agent_type}] on branch: ${branch}${previous_session_id ? ` (previous: ${previous_session_id})` : ""}`;
}

const GUIDE = `WORKFLOW:
  ${PROGRAM} start <id>          claim an issue (${PROGRAM} show <id> has its history)
  ${PROGRAM} log "..."           note progress; also --decision, --blocker, --tried, --result
  ${PROGRAM} handoff <id> --done "..." --remaining "..." --decision "..." --uncertain "..."   before you stop
  ${PROGRAM} review <id>         submit finished work; do not close it
  ${PROGRAM} approve <id> | reject <id> --reason "..."   review another session's work
  ${PROGRAM} create "title" -t bug -p P1 -d "..."        record new work
Hide this with -q.`;

/** What a fresh context needs to go on with an issue. */
function briefing({ issue, handoff, logs, files }: IssueDetail): Lines {
  const since = logs.filter((log) => !handoff || Date.parse(log.timestamp) > Date.parse(handoff.timestamp));
  const details = [
    handoffLines(handoff),
    section(handoff ? "Logged since" : "No handoff; last logged", bullets(since.slice(-3).map((log) => log.message))),
    files.length > 0 && `Files: ${files.map((file) => file.file_path).join(", ")}`,
  ];
  return [row(issue), indent(details)];
}

function readUsage(view: View) {
  const { own, inherited } = workInProgress(view);
  const focused = focusedIssue(view);
  return {
    session: view.session,
    focused: focused && issueDetail(view, focused.id),
    inherited: inherited.map(({ id }) => issueDetail(view, id)),
    own,
    ...currentWork(view),
    queue: reviewQueue(view),
    ready: readyIssues(view, 3),
  };
}

const usage = command({
  usage: "usage",
  summary: "what an agent needs to begin: its session, its work and what is next",
  options: {
    newSession: flag("--new-session", "begin a new session; use it in each fresh context"),
    quiet: flag("-q --quiet --compact", "leave out the guide"),
  },
  run({ write, visit, say }, _, { newSession, quiet }) {
    if (newSession) write(renewSession);
    const { session, focused, inherited, own, work, issues, queue, ready } = visit(readUsage);
    const lines = [
      `${newSession ? "NEW" : "CURRENT"} SESSION: ${describe(session)}`,
      work && `WORK SESSION: ${work.id} "${work.name}" ${issues.join(", ")}`,
      section("FOCUSED ISSUE", focused ? [briefing(focused)] : []),
      section(`LEFT BY YOUR PREVIOUS SESSION (take over with ${PROGRAM} start <id>)`, inherited.map(briefing)),
      rows("IN PROGRESS", own),
      rows("AWAITING YOUR REVIEW", queue.reviewable),
      rows("APPROVED, READY TO CLOSE", queue.closable),
      section("READY TO START", ready.map(row)),
      !quiet && GUIDE,
    ];
    say(lines, {
      session: session.id,
      focused: focused ? withoutEmpties(focused.issue) : null,
      work_session: work ? withoutEmpties(work) : null,
      ws_issues: issues,
      in_progress: issuesJson(own),
      reviewable: issuesJson(queue.reviewable),
      ready_to_close: issuesJson(queue.closable),
      ready: issuesJson(ready),
      left_by_predecessor:
        inherited.length > 0
          ? inherited.map(({ issue, handoff }) => ({ issue: withoutEmpties(issue), handoff }))
          : undefined,
    });
  },
});

function readStatus(view: View) {
  const focused = focusedIssue(view);
  const blocked = issuesWhere(view, "is(blocked)");
  return {
    session: view.session,
    focused: focused && issueDetail(view, focused.id),
    queue: reviewQueue(view),
    blocked,
    edges: dependenciesOf(view, blocked),
    open: listIssues(view, { statuses: ["open"], limit: 10 }),
  };
}

const status = command({
  usage: "status|current",
  summary: "your focus, and what is in review, blocked and open",
  run({ visit, say }) {
    const { session, focused, queue, blocked, edges, open } = visit(readStatus);
    const waitsFor = ({ id }: Issue) => (edges.get(id) ?? []).map((blocker) => blocker.depends_on_id);
    const blockedRow = (issue: Issue) => [row(issue), ...waitsFor(issue).map((id) => `waits for ${id}`)].join("  ");
    const lines = [
      `SESSION: ${session.id}`,
      focused && `FOCUSED: ${row(focused.issue)}  (${focused.logs.length} logs)`,
      rows("AWAITING YOUR REVIEW", queue.reviewable),
      rows("IN REVIEW, FOR ANOTHER SESSION", queue.forOthers),
      rows("APPROVED, READY TO CLOSE", queue.approved),
      section("BLOCKED", blocked.slice(0, 10).map(blockedRow)),
      rows("OPEN", open.issues, open.total),
    ];
    say(lines, {
      session: session.id,
      focused: focused && {
        issue: withoutEmpties(focused.issue),
        log_count: focused.logs.length,
        last_log: focused.logs.at(-1)?.timestamp,
      },
      in_review: {
        reviewable_by_you: issuesJson(queue.reviewable),
        implemented_by_you: issuesJson(queue.forOthers),
        ready_to_close: issuesJson(queue.approved),
        total: queue.all.length,
      },
      blocked: blocked.map((issue) => ({ issue: withoutEmpties(issue), depends_on: waitsFor(issue) })),
      ready_to_start: issuesJson(open.issues),
    });
  },
});

const session = command({
  usage: "session [name]",
  summary: "show or name your session",
  options: { renew: flag("--new", "begin a new session") },
  subcommands: [
    command({
      usage: "list",
      summary: "list all sessions",
      run({ read, say }) {
        const { sessions, current } = read((view) => ({ sessions: listSessions(view), current: view.session.id }));
        const data = sessions.map(({ id, name, agent_type, branch, last_activity, started_at }) => {
          const age_seconds = Math.floor((Date.now() - Date.parse(last_activity ?? started_at)) / 1000);
          return { session: id, name, agent: agent_type, branch, last_activity, age_seconds, current: id === current };
        });
        const line = (each: Session) =>
          `${describe(each)}, ${ago(each.last_activity ?? each.started_at)}${each.id === current ? " (you)" : ""}`;
        say(sessions.map(line), data);
      },
    }),
    leftOut("session cleanup"),
  ],
  run({ write, visit, say }, [name], { renew }) {
    if (renew || name) {
      write((change) => {
        const session = renew ? renewSession(change) : change.session;
        if (name) updateSession({ store: change.store, session }, { name });
      });
    }
    say(`${renew ? "NEW SESSION:" : name ? "SESSION NAMED" : "SESSION:"} ${describe(visit((view) => view.session))}`);
  },
});

const whoami = command({
  usage: "whoami",
  summary: "show your session",
  run({ visit, say }) {
    const { session, touched } = visit((view) => ({ session: view.session, touched: issuesTouched(view) }));
    say([`SESSION: ${describe(session)}`, touched.length > 0 && `ISSUES TOUCHED: ${touched.join(", ")}`], {
      action: "whoami",
      session: session.id,
      name: session.name || undefined,
      agent: session.agent_type,
      branch: session.branch,
      started: session.started_at,
      issues_touched: touched,
      previous_session: session.previous_session_id ?? undefined,
    });
  },
});

const info = command({
  usage: "info",
  summary: "the project's path and counts",
  run({ visit, say, warn, project }) {
    const { session, counts, queue } = visit((view) => ({
      session: view.session,
      counts: countIssues(view),
      queue: reviewQueue(view),
    }));
    const withZeros = (words: readonly string[], found: Record<string, number>) =>
      Object.fromEntries(words.map((each) => [each, found[each] ?? 0]));
    const issues = { total: counts.total, ...withZeros(STATUSES, counts.by_status) };
    const counted = Object.entries(issues).map(([name, count]) => `${count} ${name}`);
    const problem = protect(project.root);
    if (problem) warn(problem);
    const spare = !problem && spareFolder(project.root);
    say([`Project: ${project.root}`, spare && `Spare: ${spare}`, `Issues: ${counted.join(", ")}`], {
      project: basename(project.root),
      database: `${basename(project.folder)}/issues.db`,
      current_session: session.id,
      issues,
      by_type: withZeros(TYPES, counts.by_type),
      review_queue: {
        awaiting_review: queue.all.length,
        you_can_review: queue.reviewable.length,
        you_can_close_after: queue.closable.length,
      },
    });
  },
});

export const sessionCommands = [usage, status, session, whoami, info];
