import type { Review } from "#shared/td.ts";
import { dirtyFiles } from "#tracker/host/git.ts";
import { PROGRAM } from "#tracker/host/program.ts";
import { blockersOf, setDependencies } from "#tracker/operations/dependencies.ts";
import { Refusal } from "#tracker/operations/failure.ts";
import { setFocus } from "#tracker/operations/issues.ts";
import { reviewQueue } from "#tracker/operations/overview.ts";
import { getIssue, idsOf } from "#tracker/operations/records.ts";
import { checkVerdict, recordReview } from "#tracker/operations/reviews.ts";
import { type Move, type MoveInput, moveIssue, type Outcome } from "#tracker/operations/transitions.ts";
import type { Change, View } from "#tracker/operations/view.ts";
import { command, leftOut } from "./command.ts";
import { result } from "./format.ts";
import { flag, list, text, word } from "./options.ts";
import type { Lines, Shell } from "./shell.ts";

const reason = text("-m --reason --message --comment --note --notes -c -n", "why; it goes into the issue's log");

/** For each move: its leading token, its `action`, and its `action` when the issue was there already. */
const WORDS: Record<Move, [token: string, action: string, repeated: string]> = {
  start: ["STARTED", "started", "already started"],
  unstart: ["UNSTARTED", "unstarted", "already unstarted"],
  review: ["REVIEW REQUESTED", "review_requested", "already in review"],
  approve: ["APPROVED", "approved", "already approved/closed"],
  reject: ["REJECTED", "rejected", "already reopened"],
  block: ["BLOCKED", "blocked", "already blocked"],
  unblock: ["UNBLOCKED", "unblocked", "already unblocked"],
  close: ["CLOSED", "closed", "already closed"],
  reopen: ["REOPENED", "reopened", "already reopened"],
};

const ECHOES_REASON: Move[] = ["reject", "block"];

interface Additions {
  /** More to do in the same transaction. */
  also?(change: Change, outcome: Outcome): void;
  /** More to say: a note after the id, further lines, and further JSON fields. */
  tell?(outcome: Outcome, view: Pick<View, "session" | "caller">): { note?: string; lines?: Lines; data?: object };
}

/** As in td, a transition on several issues succeeds if one of them does. */
function eachOrAny(shell: Shell, ids: string[], body: (id: string) => void): void {
  if (shell.each(ids, body) > 0) process.exitCode = 0;
}

function moveEach(shell: Shell, move: Move, ids: string[], input: MoveInput, { also, tell }: Additions = {}): void {
  const [token, action, repeatedAction] = WORDS[move];
  eachOrAny(shell, ids, (typed) => {
    const { outcome, session, caller } = shell.write((change) => {
      const outcome = moveIssue(change, move, typed, input);
      also?.(change, outcome);
      return { outcome, session: change.session, caller: change.caller };
    });
    const { issue, parents, descendants, unblocked } = outcome;
    if (outcome.repeated) {
      const message = `${repeatedAction} ${issue.id}`;
      return shell.say(message, { action: repeatedAction, id: issue.id, status: issue.status, message });
    }
    const { note, lines, data } = tell?.(outcome, { session, caller }) ?? {};
    shell.say(
      [
        `${token} ${issue.id}${note ? ` (${note})` : ""}`,
        lines,
        descendants.length > 0 && `  + ${descendants.length} descendant(s) also in review`,
        parents.map((parent) => `  Parent ${parent.id} is now ${parent.status}`),
        unblocked.map((dependent) => `  Dependent ${dependent.id} auto-unblocked`),
      ],
      { ...result(action, issue), reason: ECHOES_REASON.includes(move) ? input.reason : undefined, ...data },
    );
  });
}

const start = command({
  usage: "start|begin <ids...>",
  summary: "claim issues and begin work",
  options: { reason, force: flag("--force", "start a blocked issue") },
  run: (shell, ids, input) =>
    moveEach(shell, "start", ids, input, {
      also: (change, { issue, repeated }) => ids.length === 1 && !repeated && setFocus(change, issue.id),
      tell(_, { session, caller: { checkout } }) {
        const told = { note: `session: ${session.id}`, data: { session: session.id } };
        if (!checkout) return told;
        const dirty = dirtyFiles(checkout.worktree);
        const [modified, untracked] = [dirty.modified.length, dirty.untracked.length];
        const { commit, branch } = checkout;
        const git = { commit_sha: commit, branch, is_clean: modified + untracked === 0, modified, untracked };
        const state = git.is_clean ? "clean" : `${modified} modified, ${untracked} untracked`;
        return { ...told, lines: `Git: ${commit.slice(0, 7)} (${branch}) ${state}`, data: { ...told.data, git } };
      },
    }),
});

function approvable({ visit }: Shell, all?: boolean): string[] {
  const { reviewable, approved } = visit(reviewQueue);
  const ids = [...reviewable, ...approved].map((issue) => issue.id);
  if (ids.length === 1 || (all && ids.length > 0)) return ids;
  if (ids.length === 0) throw new Refusal("invalid", "there is nothing that you can approve", "in-review");
  const message = `several issues wait for review (${ids.slice(0, 10).join(", ")}): name one, or add --all`;
  throw new Refusal("invalid", message, `approve ${ids[0]}`);
}

const credit = (review?: Review) => ({
  reviewer: review?.reviewer_session,
  reviewed_by: review?.reviewed_by || undefined,
  self_review: review?.self_review || undefined,
});

function recordEach(shell: Shell, ids: string[], decision: string, input: MoveInput): void {
  shell.codes = { ...shell.codes, conflict: "database_error" };
  eachOrAny(shell, ids, (id) => {
    shell.read((view) => checkVerdict(view, id, decision, input));
    if (shell.read((view) => getIssue(view, id)).status === "closed") return moveEach(shell, "approve", [id], input);
    const { issue, review } = shell.write((change) => recordReview(change, id, decision, input));
    const data = { ...result("review_recorded", issue), decision, ...credit(review) };
    shell.say(`REVIEW RECORDED ${issue.id} (decision: ${decision}, reviewer: ${data.reviewer})`, data);
  });
}

const approve = command({
  usage: "approve [ids...]",
  summary: "approve and close reviewed issues",
  codes: { forbidden: "cannot_self_approve" },
  options: {
    reason,
    all: flag("--all", "every issue that you can approve"),
    reviewedBy: word("--reviewed-by", "who reviewed your work"),
    selfReview: flag("--self-review", "you reviewed your own work; needs --reason"),
    recordOnly: flag("--record-only", "record the review and leave the issue in review; needs --reason"),
    decision: word("--decision", "with --record-only: approved or changes_requested"),
  },
  run(shell, named, { all, recordOnly, decision = "approved", ...input }) {
    if (decision !== "approved" && !recordOnly)
      throw new Refusal("invalid", "--decision needs --record-only", 'reject <id> --reason "..."');
    const ids = named.length > 0 ? named : approvable(shell, all);
    if (recordOnly) return recordEach(shell, ids, decision, input);
    moveEach(shell, "approve", ids, input, {
      tell({ approval }, { session }) {
        const { reviewer, reviewed_by, self_review } = credit(approval?.review);
        const how = reviewed_by ? `, reviewed by ${reviewed_by}` : self_review ? ", self-review" : "";
        const data = approval?.earlier ? { reviewer, closer: session.id } : { reviewer, reviewed_by, self_review };
        return { note: `reviewer: ${reviewer}${how}`, data };
      },
    });
  },
});

const close = command({
  usage: "close|done|complete [ids...]",
  summary: "close issues that need no review: duplicates, or work that will not be done",
  codes: { forbidden: "cannot_self_approve" },
  options: {
    reason,
    exception: text("--self-close-exception", "why your own work needs no review"),
    admin: text("--admin", "why this clean-up needs no review"),
    force: flag("-f --force", ""),
  },
  run(shell, named, input) {
    const ids = named.length > 0 ? named : [shell.read((view) => view.session.focus) ?? []].flat();
    if (ids.length === 0) throw new Refusal("invalid", "which issue? None is in focus", "close <id>");
    moveEach(shell, "close", ids, input, {
      tell({ parents, unblocked }, { session }) {
        const cascades = { cascaded_parents: idsOf(parents), unblocked_dependents: idsOf(unblocked) };
        return {
          data: { session: session.id, ...cascades, admin: input.admin, self_close_exception: input.exception },
        };
      },
    });
  },
});

const plainMove = (move: Move, usage: string, summary: string) =>
  command({
    usage: `${usage} <ids...>`,
    summary,
    options: { reason },
    run: (shell, ids, input) => moveEach(shell, move, ids, input),
  });

export const moveCommands = [
  start,
  command({
    usage: "unstart|stop [ids...]",
    summary: "release issues in progress",
    options: { reason, sweep: word("--stale --session", ""), force: flag("--force", "") },
    run(shell, ids, input) {
      if (input.sweep !== undefined)
        throw new Refusal("invalid", "td-lite leaves out unstart's --stale and --session", "unstart <id>");
      if (ids.length === 0) throw new Refusal("invalid", "which issue?", "unstart <id>");
      moveEach(shell, "unstart", ids, input);
    },
  }),
  command({
    usage: "review|submit|finish <ids...>",
    summary: "submit issues for review",
    codes: { conflict: "database_error" },
    options: { reason, minor: flag("--minor", "mark as minor, so that you may approve it yourself") },
    run: (shell, ids, input) =>
      moveEach(shell, "review", ids, input, {
        tell: (_, { session }) => ({ note: `session: ${session.id}`, data: { issue: undefined, session: session.id } }),
      }),
  }),
  approve,
  command({
    usage: "reject <ids...>",
    summary: "send reviewed issues back to open",
    codes: { conflict: "database_error" },
    options: { reason },
    run: (shell, ids, input) =>
      moveEach(shell, "reject", ids, input, {
        tell: (_, { session }) => ({ data: { issue: undefined, session: session.id } }),
      }),
  }),
  close,
  command({
    usage: "block <ids...>",
    summary: "mark issues as blocked",
    options: { reason, on: list("--on", "issues that they wait for") },
    run: (shell, ids, { on = [], ...input }) =>
      moveEach(shell, "block", ids, input, {
        also: (change, { issue }) =>
          on.length > 0 &&
          setDependencies(change, issue.id, [...blockersOf(change, issue.id).map(({ id }) => id), ...on]),
      }),
  }),
  plainMove("unblock", "unblock", "move blocked issues back to open"),
  plainMove("reopen", "reopen", "move closed issues back to open"),
  {
    ...leftOut("resolve"),
    run(_: Shell, [id = "<id>"]: string[]) {
      const message = `there is no resolve: submit finished work, or drop the issue with ${PROGRAM} close ${id}`;
      throw new Refusal("invalid", message, `review ${id}`);
    },
  },
];
