import { expect } from "vitest";
import { test } from "#test/support/vitest.ts";
import { watch } from "./support.ts";

test("an answer reaches td show, keeps the agent's text, and clears its item for good", async ({ project }) => {
  const id = await project.create("Work that raises a question", "--description", "The brief");
  await project.td("start", id);
  const [open = ""] = await project.seed([{ logs: [{ type: "blocker", message: "No access" }] }]);
  const { dashboard, tab, issue } = await watch(project);
  const kindOf = (which: string, from = tab) => from.items(project, "inbox").find((item) => item.id === which)?.kind;
  const answer = (route: string, question: string, more = {}) =>
    dashboard.request("POST", `${issue(id)}/answers`, {
      seen: { status: route === "unblock" ? "blocked" : "in_progress" },
      route,
      answers: [{ question, answer: `Yes to ${question}` }],
      ...more,
    });
  await tab.until(() => kindOf(open) === "blocker");

  await project.td("handoff", id, "--uncertain", "tabs");
  await tab.until(() => kindOf(id) === "question");
  await project.td("update", id, "--description", "The brief, with the agent's edit");
  await answer("description", "tabs");
  expect((await project.json("show", id)).description).toBe(
    "The brief, with the agent's edit\n\n> tabs\n\nAnswer: Yes to tabs",
  );
  await tab.until(() => kindOf(id) === "silent");

  await project.td("block", id, "--reason", "keys");
  await tab.until(() => kindOf(id) === "blocked");
  await answer("unblock", "keys");
  expect(await project.td("show", id)).toContain("Answer: Yes to keys");
  expect(await project.td("comments", id)).toMatch(/Yes to tabs.*Yes to keys/s);

  await project.td("start", id);
  await project.td("review", id);
  await project.as("reviewer").td("approve", id, "--record-only", "--reason", "Fine");
  await tab.until(() => tab.items(project, "inbox").some(({ approved }) => approved));
  const seen = { status: "in_review" };
  expect((await answer("description", "", { seen })).body.error.message).toContain("void");
  expect(
    (await answer("description", "", { seen, voidApproval: true })).body.detail.issue.active_review,
  ).toBeUndefined();
  await answer("reject", "spaces", { seen });
  expect(await project.td("show", id)).toMatch(/Rejected: .*Answer: Yes to spaces/s);
  const changes = tab.events.filter((event) => event.type === "change" && event.collection === "inbox");
  expect(Math.max(...changes.map((change) => JSON.stringify(change).length))).toBeLessThan(400);

  await dashboard.stop();
  const restarted = await watch(project);
  await restarted.tab.until(() => kindOf(open, restarted.tab));
  expect(kindOf(id, restarted.tab)).toBeUndefined();
});

test("a log in the second of a handoff is placed before or after it by its exact time", async ({ project }) => {
  const logs = [
    { message: "Before", timestamp: "2026-03-01T10:00:00.300+01:00" },
    { message: "After", timestamp: "2026-03-01T09:00:00.700Z" },
  ];
  const handoffs = [{ done: ["The first half"], timestamp: "2026-03-01T09:00:00.500Z" }];
  const [id = ""] = await project.seed([{ logs, handoffs }]);
  const { dashboard, issue } = await watch(project);
  const { text } = await dashboard.call("GET", `${issue(id)}/resume`);
  expect(text).toContain("## Logged since the handoff\n- After\n\n");
});

test("a fresh agent can take over with the resume prompt's commands", async ({ project }) => {
  const id = await project.create("Work that is left half done", "--acceptance", "It parses");
  await project.td("start", id);
  await project.commit(`Begin ${id}`, {
    "parser.ts": "",
    "status.md": "## Failed approaches\n\n- A regular expression\n",
  });
  await project.td("link", id, "parser.ts");
  await project.td("log", id, "--tried", "Recursion");
  await project.td("log", id, "--result", "Overflows");
  await project.td("handoff", id, "--remaining", "Use a stack", "--uncertain", "How deep?");

  const { dashboard, issue } = await watch(project);
  const { text }: { text: string } = await dashboard.call("GET", `${issue(id)}/resume`);
  const parts = [
    "It parses",
    "Use a stack",
    "How deep?",
    "Recursion → Overflows",
    "A regular expression",
    "parser.ts",
    `Begin ${id}`,
  ];
  for (const part of parts) expect(text).toContain(part);

  const fresh = project.as("fresh");
  const [cd, ...commands] = text.split("```sh\n")[1]?.split("\n").slice(0, -1) ?? [];
  expect(cd).toBe(`cd ${project.root}`);
  for (const line of commands) await fresh.td(...line.split(" ").slice(1));
  expect(await project.json("show", id)).toMatchObject({
    status: "in_review",
    implementer_session: (await fresh.json("whoami")).session,
  });
});
