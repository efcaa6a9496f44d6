import type { Issue } from "#shared/td.ts";
import { PRIORITIES, STATUSES, TRANSITION_TARGETS, TRANSITIONS, TYPES } from "#shared/vocabulary.ts";
import type { Dice } from "#test/support/dice.ts";
import { AGENTS, FILES, type Operation } from "./differential-player.ts";
import { DAYS, LABELS, UNKNOWN, valuesFor, WORDS } from "./differential-values.ts";

/** Random operations that suit the state of the project. None meets a difference that docs/td-lite.md lists. */

export interface World {
  issues: Issue[];
  /** The previous operation, if it was a `close` that the gate refused. */
  refusedClose?: { agent: string; args: string[] };
  /** Whether the open work session has an issue to take a handoff. */
  tagged: boolean;
  deleted: string[];
  boards: string[];
  comments: Array<{ id: string; issue_id: string }>;
}

/** The one agent that begins new sessions. */
const FORGETFUL = "cy";
const MAX_ISSUES = 30;

/** The statuses from which each move is usually made. */
const SOURCES = {
  start: ["open"],
  unstart: ["in_progress"],
  review: ["in_progress"],
  approve: ["in_review"],
  reject: ["in_review"],
  block: ["open", "in_progress"],
  unblock: ["blocked"],
  close: ["open", "in_progress", "blocked"],
  reopen: ["closed"],
};

export function nextOperation(
  dice: Dice,
  { issues, deleted, boards, comments, refusedClose, tagged }: World,
): Operation {
  const { below, chance, pick, some } = dice;
  const cli = (...args: Array<string | string[]>) => ({ agent: pick(AGENTS), args: args.flat() });
  const http = (method: string, path: string, ...parts: object[]) => ({
    method,
    path,
    body: parts.length > 0 ? Object.assign({}, ...parts) : undefined,
  });
  const { text, issueIn, id, anyId, parentOf, fieldFlags, fields, reason, handoffFlags, condition } = valuesFor(
    dice,
    issues,
  );

  const create = () =>
    chance(50)
      ? cli(pick(["create", "add", "new"]), text(), fieldFlags(30), some(12, "--minor"))
      : http("POST", "/issues", { title: chance(5) ? "Short" : text() }, ...fields(30));
  if (issues.length < 4) return create();

  if (refusedClose && chance(50)) {
    return { ...refusedClose, args: [...refusedClose.args.slice(0, 2), "--self-close-exception", text()] };
  }

  const cliMove = (move: keyof typeof SOURCES, ...flags: string[][]) => {
    const target = issueIn(SOURCES[move]);
    const repeated = target.status === (move === "unstart" ? "open" : TRANSITION_TARGETS[move]);
    // td drops the reason of a repeated move, and its refusal of a review still writes a handoff and exits 0.
    if (move === "review" && !["open", "in_progress"].includes(target.status)) return cli("show", target.id);
    const operation = cli(move, target.id, ...flags.filter(([flag]) => !repeated || flag !== "--reason"));
    // td lets no session take over from its predecessor.
    return repeated && move === "start" && operation.agent === FORGETFUL ? { ...operation, agent: "bob" } : operation;
  };
  const attestation = () => pick([[], [], ["--reviewed-by", "a colleague"], ["--self-review"]]);
  const board = () => pick(["bd-all-issues", ...boards]);

  const choices: Array<[weight: number, make: () => Operation]> = [
    [issues.length < MAX_ISSUES ? 9 : 0, create],
    [9, () => cliMove("start", reason(20), some(20, "--force"))],
    [8, () => cliMove("review", reason(20), some(8, "--minor"))],
    [7, () => cliMove("approve", reason(), attestation())],
    [
      3,
      () =>
        cliMove(
          "approve",
          reason(90),
          attestation(),
          ["--record-only"],
          some(25, ["--decision", "changes_requested"]).flat(),
        ),
    ],
    [3, () => cliMove("reject", reason(80))],
    [3, () => cliMove("close", chance(10) ? ["--admin", text()] : reason())],
    [5, () => cliMove(pick(["unstart", "block", "unblock", "reopen", "reopen"]), reason())],
    [
      16,
      () => {
        const move = pick(TRANSITIONS);
        const attested =
          move === "approve" ? some<object>(25, { reviewed_by: "a colleague" }, { self_review: true }) : [];
        return http(
          "POST",
          `/issues/${anyId(SOURCES[move])}/${move}`,
          {},
          ...some(50, { reason: text() }),
          ...attested,
        );
      },
    ],
    [
      3,
      () =>
        http(
          "POST",
          `/issues/${anyId(["in_review"])}/reviews`,
          {},
          ...some(90, { summary: text() }),
          ...some<object>(20, { decision: "changes_requested" }, { reviewed_by: "a colleague" }),
        ),
    ],
    [
      3,
      () => {
        const target = id();
        return cli(
          "update",
          target,
          "--title",
          text(),
          fieldFlags(20, target),
          some(20, ["--comment", text()], ["--append"], ["--sprint", "s1"]).flat(),
        );
      },
    ],
    [
      2,
      () => {
        const { id, status } = issueIn();
        return cli("update", id, "--status", pick(STATUSES.filter((other) => other !== status && other !== "closed")));
      },
    ],
    [
      5,
      () => {
        const target = anyId();
        return http("PATCH", `/issues/${target}`, {}, ...some(20, { title: text() }), ...fields(15, target));
      },
    ],
    [1, () => cli(pick(["defer", "due"]), id(), pick([...DAYS, "--clear"]))],
    [1, () => (chance(50) ? cli("delete", id()) : http("DELETE", `/issues/${anyId()}`))],
    [deleted.length > 0 ? 1 : 0, () => cli("restore", pick(deleted))],
    [
      3,
      () =>
        cli("log", anyId(), text(), some(50, pick(["--decision", "--blocker", "--tried", "--result", "--hypothesis"]))),
    ],
    [3, () => cli("handoff", anyId(["in_progress"]), handoffFlags())],
    [
      2,
      () =>
        chance(30)
          ? cli("comment", id(), text())
          : http("POST", `/issues/${anyId()}/comments`, { text: chance(10) ? "" : text() }),
    ],
    [
      comments.length > 0 ? 1 : 0,
      () => {
        const comment = pick(comments);
        return http("DELETE", `/issues/${comment.issue_id}/comments/${comment.id}`);
      },
    ],
    [
      5,
      () =>
        chance(25)
          ? cli("dep", "add", id(), id())
          : http("POST", `/issues/${id(["blocked"])}/dependencies`, { depends_on: anyId() }),
    ],
    [
      1,
      () => {
        const waiting = pick(issues.filter((issue) => issue.dependency_summary)) ?? pick(issues);
        const blocker = waiting.dependency_summary?.blockers.map(({ issue_id }) => issue_id).sort()[0];
        return blocker && chance(50)
          ? cli("dep", "rm", waiting.id, blocker)
          : http("DELETE", `/issues/${waiting.id}/dependencies/${blocker ?? UNKNOWN}`);
      },
    ],
    [1, () => cli("link", id(), pick(FILES), some(50, ["--role", "test"]).flat())],
    [1, () => pick([cli("focus", id()), cli("unfocus"), http("PUT", "/focus", { issue_id: anyId() })])],
    [
      4,
      () => ({
        ...cli(
          "ws",
          pick([
            ["start", "errands"],
            ["tag", id(["open"])],
            ["tag", id(), "--no-start"],
            ["log", text()],
            tagged ? ["handoff", ...handoffFlags(), ...some(30, "--review", "--continue")] : ["end"],
            ["current"],
          ]),
        ),
        agent: "ann",
      }),
    ],
    [1, () => ({ agent: FORGETFUL, args: ["session", "--new"] })],
    [
      2,
      () =>
        pick([
          http("POST", "/boards", { name: text(), query: condition() }),
          http("PATCH", `/boards/${board()}`, { name: text() }),
          http("DELETE", `/boards/${board()}/issues/${id()}`),
        ]),
    ],
    [3, () => http("POST", `/boards/${board()}/issues`, { issue_id: id(), position: 1 + below(4) })],
    [2, () => http("GET", `/boards/${board()}?include_closed=${chance(50)}`)],
    [6, () => http("GET", `/issues?search_mode=tdq&include_closed=${chance(70)}&search=${condition()}`)],
    [
      2,
      () =>
        http(
          "GET",
          `/issues?${some(35, `status=${pick(STATUSES)}`, `type=${pick(TYPES)}`, `priority=${pick(PRIORITIES)}`, `labels=${pick(LABELS)}`, `epic=${parentOf()}`, `search_mode=text&search=${pick(WORDS)}`).join("&")}`,
        ),
    ],
    [2, () => http("GET", pick(["/stats", "/labels", "/monitor?include_closed=true"]))],
    [
      9,
      () =>
        cli(
          pick([
            [
              "list",
              "-n",
              "0",
              ...some(
                25,
                ["--all"],
                ["--status", pick(STATUSES)],
                ["--type", pick(TYPES)],
                ["--priority", "<=P1"],
                ["--labels", pick(LABELS)],
                ["--mine"],
                ["--epic", parentOf()],
              ).flat(),
            ],
            ["query", condition()],
            ["search", pick(WORDS)],
            ["show", anyId()],
            [pick(["tree", "dep", "files", "comments"]), id()],
            [pick(["ready", "blocked", "in-review", "deleted", "info", "whoami"])],
            ["reviewable", "--include-approved"],
            ["status"],
            ["usage"],
          ]),
        ),
    ],
  ];
  return pick(choices.flatMap(([weight, make]) => Array<typeof make>(weight).fill(make)))();
}
