import { join } from "node:path";
import { expect } from "vitest";
import type { Diff, ReviewData, Uncommitted } from "#shared/review.ts";
import { test } from "#test/support/vitest.ts";
import { watch } from "./support.ts";

const paths = ({ files }: Diff) => files.map(({ path }) => path);

test("after a rejection and restart in a worktree, both rounds show, and an approval covers just those", async ({
  project,
  sandbox,
}) => {
  const cwd = join(sandbox.path, "worktree");
  sandbox.env.GIT_COMMITTER_DATE = new Date(Date.now() - 60_000).toISOString();
  await project.git("commit", "--amend", "--no-edit", "--allow-empty");
  delete sandbox.env.GIT_COMMITTER_DATE;
  await project.git("worktree", "add", "--quiet", "-b", "feature", cwd);
  const agent = project.as("agent", { cwd });
  const id = await agent.create("Work that takes two rounds");
  await agent.td("start", id, "--reason", "Picking this up");
  await agent.commit("Round one", { "one.txt": "1\n" });
  await agent.td("handoff", id, "--done", "First try");
  await agent.td("review", id);
  await project.as("reviewer").td("reject", id, "--reason", "Not yet");
  await agent.td("start", id);
  await agent.commit("Round two", { "two.txt": "2\n" });
  await agent.td("review", id);
  await agent.write({ "draft.txt": "uncommitted\n" });
  await project.commit("Unrelated work on main", { "main.txt": "m\n" });

  const { dashboard, api, issue } = await watch(project);
  const { work }: ReviewData = await dashboard.call("GET", `${issue(id)}/review`);
  expect(work).toMatchObject({ basis: "range", branch: "feature", notes: [] });
  expect(work.commits.map(({ subject, own, afterRejection }) => [subject, own, afterRejection])).toEqual([
    ["Round one", true, false],
    ["Round two", true, true],
  ]);
  const diff = await dashboard.call("GET", `${api}/diff?commits=${work.commits.map(({ sha }) => sha)}`);
  expect(paths(diff)).toEqual(["one.txt", "two.txt"]);
  const uncommitted: Uncommitted = await dashboard.call("GET", `${issue(id)}/uncommitted`);
  expect([uncommitted.checkout, ...paths(uncommitted)]).toEqual([cwd, "draft.txt"]);
  for (const commits of ["HEAD", "--output=x", ""]) {
    expect((await dashboard.request("GET", `${api}/diff?commits=${commits}`)).status).toBe(400);
  }

  const { seen } = await dashboard.call("GET", issue(id));
  const approve = (commits: string) =>
    dashboard.request("POST", `${issue(id)}/transitions/approve`, { seen: { ...seen, commits } });
  await agent.commit("Slipped in");
  expect((await approve(work.digest)).body.error).toMatchObject({ code: "changed", differences: ["commits"] });
  const fresh: ReviewData = await dashboard.call("GET", `${issue(id)}/review`);
  await agent.write({ "draft.txt": "still changing\n" });
  await approve(fresh.work.digest);
  expect((await project.json("show", id)).status).toBe("closed");
});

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
  for (const line of text.split("```sh\n")[1]?.split("\n").slice(0, -1) ?? [])
    await fresh.td(...line.split(" ").slice(1));
  expect(await project.json("show", id)).toMatchObject({
    status: "in_review",
    implementer_session: (await fresh.json("whoami")).session,
  });
});
