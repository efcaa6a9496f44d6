import { expect } from "vitest";
import { readWording } from "#server/timeline/wording.ts";
import { DEFAULT_LOGS, REJECTION_PREFIX } from "#shared/markers.ts";
import { moveBetween } from "#shared/moves.ts";
import { sessionsSchema } from "#shared/td.ts";
import { STATUSES, type Status, TRANSITION_TARGETS, TRANSITIONS, type Transition } from "#shared/vocabulary.ts";
import { outcome, test } from "./served.ts";

const AGENT = "ses_5eed00";
const ALLOWED: Record<Status, Transition[]> = {
  open: ["start", "review", "block", "close"],
  in_progress: ["review", "block", "close"],
  blocked: ["unblock", "close"],
  in_review: ["approve", "reject"],
  closed: ["reopen"],
};

test.for(STATUSES)(
  "from %s, exactly the offered transitions work, each with its default log",
  async (status, { project, serve }) => {
    const ids = await project.seed(
      TRANSITIONS.map(() => ({ status, implementer_session: status === "open" ? null : AGENT })),
    );
    const offered = (await serve.issue(`${ids[0]}`)).available_transitions?.sort();
    expect(offered).toEqual(ALLOWED[status].toSorted());
    // The board's moves are exactly these, each to the column that it leads to, and a release.
    const moves = STATUSES.map((target) => [moveBetween(status, target), target]).filter(([move]) => move);
    expect(Object.fromEntries(moves)).toEqual({
      ...Object.fromEntries(ALLOWED[status].map((transition) => [transition, TRANSITION_TARGETS[transition]])),
      ...(status === "in_progress" && { release: "open" }),
    });

    for (const [index, transition] of TRANSITIONS.entries()) {
      const id = `${ids[index]}`;
      const reply = await serve.send("POST", `/issues/${id}/${transition}`, {});
      const { issue, logs } = await serve.detail(id);
      const result = { transition, reply: outcome(reply), status: issue.status, logs: logs.map((log) => log.message) };
      if (ALLOWED[status].includes(transition)) {
        expect(result).toEqual({
          transition,
          reply: "200",
          status: TRANSITION_TARGETS[transition],
          logs: [DEFAULT_LOGS[transition]],
        });
        expect(reply.data).toMatchObject({ issue: { available_transitions: issue.available_transitions } });
        expect(issue.closed_at !== null).toBe(issue.status === "closed");
        if (issue.status === "open") expect(issue.implementer_session).toBeNull();
      } else {
        const refusal = status === "in_review" && transition === "close" ? "403 forbidden" : "409 conflict";
        expect(result).toEqual({ transition, reply: refusal, status, logs: [] });
      }
    }
  },
);

test("a minor issue can be closed from review", async ({ serve }) => {
  const id = await serve.create({ minor: true });
  expect((await serve.move(id, "review")).issue.available_transitions).toContain("close");
  expect((await serve.move(id, "close")).issue.status).toBe("closed");
});

test("a reason replaces the default log, and blocking logs a blocker", async ({ serve }) => {
  const id = await serve.create();
  await serve.move(id, "block", { reason: "Waiting for keys" });
  await serve.move(id, "unblock", { reason: "The keys arrived" });
  expect((await serve.detail(id)).logs).toMatchObject([
    { message: "Waiting for keys", type: "blocker" },
    { message: "The keys arrived", type: "progress" },
  ]);
});

test("an HTTP rejection logs its reason bare, reaches td show and leaves the handoff", async ({ project, serve }) => {
  const [id = ""] = await project.seed([
    { status: "in_review", implementer_session: AGENT, handoffs: [{ done: ["All"] }] },
  ]);
  const reason = `${REJECTION_PREFIX}the tests fail`;
  await serve.move(id, "reject", { reason });
  const { issue, logs, latest_handoff } = await serve.detail(id);
  expect(logs).toMatchObject([{ message: reason, type: "progress" }]);
  expect(issue.reviews ?? []).toEqual([]);
  expect(latest_handoff?.done).toEqual(["All"]);
  expect(await project.td("show", id)).toContain(reason);

  expect(await serve.query("rework()")).toContain(id);
  await serve.move(id, "review");
  expect(await serve.query("rework()")).not.toContain(id);
});

test("the CLI's transitions log the same markers", async ({ project, serve }) => {
  const id = await serve.create();
  const steps: Transition[] = ["block", "unblock", "start", "review", "reject"];
  for (const step of steps) await project.td(step, id);
  await serve.move(id, "review");
  await project.td("reject", id, "--reason", "Not yet");
  const { logs } = await serve.detail(id);
  expect(logs.slice(0, steps.length)).toMatchObject(steps.map((step) => ({ message: DEFAULT_LOGS[step] })));
  const rejections = logs.filter((log) => readWording(log)?.kind === "reject").map(({ message }) => message);
  expect(rejections).toEqual([DEFAULT_LOGS.reject, `${REJECTION_PREFIX}Not yet`]);
});

test("the lines that td logs of its own accord are told from an agent's", async ({ project, serve }) => {
  const id = await serve.create();
  const commands = [
    ["defer", id, "+7d"],
    ["defer", id, "--clear"],
    ["due", id, "+7d"],
    ["due", id, "--clear"],
    ["start", id],
    ["log", id, "--decision", "Rejected: a second cache"],
    ["log", id, "Cascaded deletes from users to orders"],
    ["unstart", id],
    ["ws", "start", "Batch"],
    ["ws", "tag", id],
    ["ws", "handoff", "--done", "All of it", "--review"],
  ];
  for (const command of commands) await project.td(...command);
  const { logs } = await serve.detail(id);
  expect(logs.filter((log) => !readWording(log))).toMatchObject([{ type: "decision" }, { type: "progress" }]);
});

test("starting over HTTP claims the issue against agents, until block and unblock release it", async ({
  project,
  serve,
}) => {
  const { current_session_id } = await serve.data(sessionsSchema, "GET", "/sessions");
  const id = await serve.create();
  expect((await serve.move(id, "start")).issue.implementer_session).toBe(current_session_id);
  expect((await project.attempt(["start", id, "--force"])).code).toBe(1);

  await serve.move(id, "block");
  await serve.move(id, "unblock");
  const { issue } = await project.json("start", id);
  expect((await serve.move(id, "review")).issue.implementer_session).toBe(issue.implementer_session);
  expect((await serve.detail(id)).latest_handoff).toBeNull();
  expect((await serve.move(id, "approve")).issue.status).toBe("closed");
});
