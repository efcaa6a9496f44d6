import { expect } from "vitest";
import { agentsBySession } from "#shared/agents.ts";
import { monitorSchema, sessionsSchema } from "#shared/td.ts";
import { Serve } from "#test/support/serve.ts";
import { test } from "./served.ts";

const sessionsOf = async (serve: Serve) => (await serve.data(sessionsSchema, "GET", "/sessions")).sessions;

test("activity holds logs, comments and actions, whatever the search matches", async ({ project, serve }) => {
  const id = await serve.create();
  await serve.edit(id, { priority: "P0" });
  const { log } = await project.json("log", id, "--decision", "Use a queue");
  await serve.send("POST", `/issues/${id}/comments`, { text: "Which queue?" });
  await project.td("handoff", id, "--done", "Chose a queue");
  await serve.move(id, "start");

  const activity = await serve.activity();
  const own = activity.filter((entry) => entry.issue_id === id);
  expect(own.filter((entry) => entry.log_type === "decision")).toMatchObject([
    { type: "log", entity_id: log.id, session_id: log.session_id, message: "Use a queue" },
  ]);
  expect(own.filter((entry) => entry.type === "comment")).toMatchObject([{ message: "Which queue?" }]);

  const actions = own.filter((entry) => entry.type === "action" && entry.entity_type === "issue");
  expect(actions.map((entry) => entry.action)).toEqual(expect.arrayContaining(["create", "update", "start"]));
  const changes = actions.map((entry) => [entry.previous_data, entry.new_data].map((json) => JSON.parse(json || "{}")));
  expect(changes).toContainEqual([
    expect.objectContaining({ priority: "P2" }),
    expect.objectContaining({ id, priority: "P0" }),
  ]);
  expect(changes).toContainEqual([
    expect.objectContaining({ status: "open" }),
    expect.objectContaining({ status: "in_progress" }),
  ]);

  const handoff = activity.find((entry) => entry.entity_type === "handoff");
  expect(JSON.parse(`${handoff?.new_data}`)).toMatchObject({ issue_id: id });
});

test("activity is the newest 50 entries, and comes with the token", async ({ serve }) => {
  const [early, late] = [await serve.create(), await serve.create()];
  for (let count = 0; count < 50; count++) await serve.edit(early, { description: `Edit ${count}` });
  await serve.edit(late, { priority: "P0" });
  const { monitor, change_token } = await serve.data(monitorSchema, "GET", "/monitor");
  expect(change_token).toBe(await serve.token());
  expect(monitor.activity).toHaveLength(50);
  expect(monitor.activity[0]).toMatchObject({ issue_id: late, action: "update" });
});

test("a new context is a new session, linked to the old one, which stays the implementer", async ({
  project,
  serve,
}) => {
  const agent = project.as("builder");
  const id = await serve.create();
  const { session: first } = await agent.json("start", id);
  await agent.td("session", "Builder of things");
  await agent.td("usage", "--new-session", "--quiet");
  const { log } = await agent.json("log", id, "Carrying on");

  const sessions = await sessionsOf(serve);
  expect(agentsBySession(sessions).get(log.session_id)?.sessions).toMatchObject([
    { id: first, name: "Builder of things", agent_type: "explicit_builder", branch: "main", previous_session_id: null },
    { id: log.session_id, name: "", agent_type: "explicit_builder", previous_session_id: first },
  ]);
  expect((await serve.issue(id)).implementer_session).toBe(first);
});

test("any session that the monitor makes is the one that the server's environment names", async ({
  project: { sandbox },
}) => {
  const project = await sandbox.project("monitored");
  const serve = await Serve.start(project, [], { env: { TD_SESSION_ID: "dashboard" } });
  const known = (await sessionsOf(serve)).map((session) => session.id);
  await serve.activity();
  const made = (await sessionsOf(serve)).filter((session) => !known.includes(session.id));
  expect(made.filter((session) => session.agent_type !== "explicit_dashboard")).toEqual([]);
});
