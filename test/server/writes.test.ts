import { startDashboard } from "#test/support/dashboard.ts";
import { FaultProxy } from "#test/support/proxy.ts";
import { test } from "#test/support/vitest.ts";
import { commentsIn, watch } from "./support.ts";

const texts = (entries: Array<{ text?: string; message?: string }>) => entries.map((one) => one.text ?? one.message);

test.concurrent("an approval covers only what the user saw", async ({ project, expect }) => {
  const id = await project.submit("Work that changes under review");
  const { dashboard, issue, row, move } = await watch(project);
  const approveAfter = async (...commands: string[][]) => {
    const { seen } = await dashboard.call("GET", issue(id));
    for (const command of commands) await project.td(...command);
    return (await dashboard.request("POST", `${issue(id)}/transitions/approve`, { seen })).body.error;
  };

  const newHandoff = await approveAfter(["handoff", id, "--done", "Something else entirely"]);
  expect(newHandoff).toMatchObject({ code: "changed", differences: ["handoff"] });
  expect((await approveAfter(["reject", id], ["start", id], ["review", id])).differences).toEqual(["log"]);
  expect((await approveAfter(["update", id, "--acceptance", "Less"])).differences).toEqual(["text"]);
  expect((await project.json("show", id)).status).toBe("in_review");

  const approved = await move(id, "approve");
  expect(approved.body.detail.issue.status).toBe("closed");
  expect(row(id)?.status).toBe("closed");
  expect((await project.json("show", id)).status).toBe("closed");
});

test.concurrent("a rejection reaches the agent, with its prefix once", async ({ project, expect }) => {
  const ids = await project.seed([1, 2, 3].map(() => ({ status: "in_review" })));
  const { move } = await watch(project);
  const reasons = ["No tests for `<T>`", " rejected: too slow", "  "];
  const logged = ["Rejected: No tests for `<T>`", "Rejected: too slow", "Rejected"];
  for (const [n, id] of ids.entries()) {
    await move(id, "reject", { reason: reasons[n] });
    const shown = await project.json("show", id);
    expect([shown.status, ...texts(shown.logs)]).toEqual(["open", logged[n]]);
  }
});

test.concurrent("attribution, record-only reviews, cascades and refusals are td's", async ({ project, expect }) => {
  const [epic = ""] = await project.seed([{ type: "epic", title: "The epic above it all" }]);
  const [own = "", recorded = ""] = await project.seed([{ parent_id: epic }, { status: "in_review" }]);
  const { dashboard, issue, row, move } = await watch(project);
  await move(own, "start");
  const submitted = await move(own, "review");
  expect(submitted.body.cascades).toEqual([{ id: epic, title: "The epic above it all", status: "in_review" }]);
  expect(row(epic)?.status).toBe("in_review");

  const refusal = (text: string) => ({ code: "refused", message: expect.stringContaining(text) });
  expect((await move(own, "approve")).body.error).toEqual(refusal("attribution"));
  expect((await move(own, "unblock")).body.error).toEqual(refusal(own));
  const approved = await move(own, "approve", { reviewed_by: "a second reader" });
  expect(approved.body.detail.issue.reviews).toMatchObject([{ reviewed_by: "a second reader" }]);

  const { seen } = await dashboard.call("GET", issue(recorded));
  const review = (summary: string) =>
    dashboard.request("POST", `${issue(recorded)}/reviews`, { seen, decision: "approved", summary });
  expect((await review("")).body.error).toEqual(refusal("summary"));
  expect((await review("Read it all")).body.detail.issue).toMatchObject({
    status: "in_review",
    active_review: { summary: "Read it all" },
  });
});

test.concurrent("comments come and go; bad ones and deleted issues are refused", async ({ project, expect }) => {
  const [id = ""] = await project.seed([{}]);
  const { dashboard, issue, tab, row, move } = await watch(project);
  const comment = (body: unknown) => dashboard.request("POST", `${issue(id)}/comments`, body);
  const [saved] = commentsIn((await comment({ text: "Ünïcode <b>& more</b>" })).body.detail);
  expect(texts(await project.json("comments", id))).toEqual(["Ünïcode <b>& more</b>"]);
  const asJson = { "content-type": "application/json" };
  const deleted = await dashboard.request("DELETE", `${issue(id)}/comments/${saved.id}`, undefined, asJson);
  expect(commentsIn(deleted.body.detail)).toEqual([]);

  expect((await comment({ text: "" })).body.error).toEqual({ code: "refused", message: expect.stringMatching(/text/) });
  expect((await comment({ text: "é".repeat(500_001) })).body.error.code).toBe("too_large");
  for (const body of [{ text: 1 }, "{", `${"[".repeat(200_000)}${"]".repeat(200_000)}`]) {
    expect((await comment(body)).body.error.code).toBe("invalid");
  }
  expect((await dashboard.request("GET", issue("td-ffffff"))).body.error.code).toBe("not_found");

  await project.td("delete", id);
  await tab.until(() => !row(id));
  expect((await dashboard.call("GET", issue(id))).issue.deleted_at).toEqual(expect.any(String));
  expect((await move(id, "start")).body.error).toEqual({ code: "not_found", message: `${id} has been deleted.` });
  expect(row(id)).toBeUndefined();
});

test.concurrent("a write lands in the project that it names", async ({ sandbox, expect }) => {
  const [one, two] = await Promise.all([sandbox.project("one/app"), sandbox.project("two/app")]);
  const id = "td-abc123";
  await Promise.all([one.seed([{ id }]), two.seed([{ id }])]);
  const dashboard = await startDashboard(sandbox, [one.root, "--work-dir", two.root]);
  const tab = await (await dashboard.connect()).ready();
  await dashboard.call("POST", `${tab.api(two)}/issues/${id}/transitions/block`, { seen: { status: "open" } });
  expect([tab.row(one, id)?.status, tab.row(two, id)?.status]).toEqual(["open", "blocked"]);
  expect([(await one.json("show", id)).status, (await two.json("show", id)).status]).toEqual(["open", "blocked"]);
});

test.concurrent("a double click or a lost answer writes once", async ({ project, expect }) => {
  const [id = ""] = await project.seed([{}]);
  const proxy = await FaultProxy.start(project);
  const { dashboard, issue, move } = await watch(project);
  const comment = (text: string) =>
    dashboard.request("POST", `${issue(id)}/comments`, { text }, { "idempotency-key": text });

  const answers = [...(await Promise.all([comment("double"), comment("double")])), await comment("double")];
  expect(answers.map(({ body }) => texts(commentsIn(body.detail)))).toEqual([["double"], ["double"], ["double"]]);

  proxy.inject(/^POST/, "lose reply");
  expect((await comment("unanswered")).status).toBe(200);
  proxy.inject(/^POST/, "lose request");
  expect((await comment("unheard")).body.error).toMatchObject({ code: "offline", nothingSaved: true });
  expect(texts(await project.json("comments", id))).toEqual(["double", "unanswered"]);

  proxy.inject(/^POST/, "lose reply");
  expect((await move(id, "block")).body.detail.issue.status).toBe("blocked");
  const unblock = () => dashboard.request("POST", `${issue(id)}/transitions/unblock`, { seen: { status: "blocked" } });
  expect((await Promise.all([unblock(), unblock()])).map(({ status }) => status).sort()).toEqual([200, 409]);
  expect(proxy.requests.filter((line) => line.startsWith("POST"))).toHaveLength(5);
});
