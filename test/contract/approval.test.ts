import { expect } from "vitest";
import { ATTRIBUTION } from "#shared/markers.ts";
import { sessionsSchema } from "#shared/td.ts";
import type { ReviewPolicy } from "#shared/vocabulary.ts";
import type { ScratchProject } from "#test/support/project.ts";
import type { Serve } from "#test/support/serve.ts";
import { outcome, test } from "./served.ts";

const [OK, NO] = ["200", "403 forbidden"];
const setPolicy = (project: ScratchProject, policy: ReviewPolicy) =>
  project.td("feature", "set", "review_policy_mode", policy);

/** Issues in review, named for the web session's part in them. */
async function inReview(project: ScratchProject, serve: Serve) {
  const web = (await serve.data(sessionsSchema, "GET", "/sessions")).current_session_id;
  const agents = { status: "in_review", creator_session: "ses_5eed00", implementer_session: "ses_5eed00" };
  const [uninvolved = "", creator = "", implementer = "", attested = "", minor = "", recorded = ""] =
    await project.seed([
      agents,
      { ...agents, creator_session: web },
      { ...agents, implementer_session: web },
      { ...agents, implementer_session: web },
      { ...agents, implementer_session: web, minor: true },
      agents,
    ]);
  return { uninvolved, creator, implementer, attested, minor, recorded };
}

test("the policy is trusted by default, and feature get names it on one line", async ({ project }) => {
  expect(await project.td("feature", "get", "review_policy_mode")).toMatch(
    /^review_policy_mode=trusted \(source=default\)$/m,
  );
});

test.for([
  { policy: "strict", creator: NO, attested: NO, recorded: "409 conflict" },
  { policy: "balanced", creator: NO, attested: NO, recorded: "409 conflict" },
  { policy: "delegated", creator: OK, attested: NO, recorded: "201" },
  { policy: "trusted", creator: OK, attested: OK, recorded: "201" },
] as const)("who may approve under $policy", async ({ policy, ...expected }, { project, serve }) => {
  await setPolicy(project, policy);
  expect(await project.td("feature", "get", "review_policy_mode")).toContain(`review_policy_mode=${policy} `);
  const ids = await inReview(project, serve);
  const approve = (id: string, body = {}) =>
    serve.send("POST", `/issues/${id}/approve`, { reason: "Read it", ...body });

  const offered = (await serve.issue(ids.implementer)).available_transitions;
  expect(offered?.includes("approve")).toBe(policy === "trusted");
  const refusal = await approve(ids.implementer);
  expect(refusal.error?.message.includes(ATTRIBUTION)).toBe(policy === "trusted");
  expect((await serve.issue(ids.implementer)).status).toBe("in_review");

  expect({
    uninvolved: outcome(await approve(ids.uninvolved)),
    minor: outcome(await approve(ids.minor)),
    creator: outcome(await approve(ids.creator)),
    implementer: outcome(refusal),
    attested: outcome(await approve(ids.attested, { reviewed_by: "review-agent" })),
    recorded: outcome(await serve.send("POST", `/issues/${ids.recorded}/reviews`, { summary: "Read it" })),
  }).toEqual({ uninvolved: OK, minor: OK, implementer: NO, ...expected });
});

test("attesting takes a named reviewer, or a self-review with a reason", async ({ project, serve }) => {
  await setPolicy(project, "trusted");
  const { implementer, attested } = await inReview(project, serve);
  const approve = (body: object) => serve.send("POST", `/issues/${implementer}/approve`, body);
  expect((await approve({ reviewed_by: "review-agent", self_review: true, reason: "Both" })).status).toBe(400);
  expect((await approve({ reviewed_by: "x".repeat(121) })).status).toBe(400);
  expect(outcome(await approve({ self_review: true }))).toBe("400 forbidden");
  expect(outcome(await approve({ self_review: true, reason: "Ran the tests" }))).toBe(OK);
  expect((await serve.issue(implementer)).reviews).toMatchObject([
    { decision: "approved", self_review: true, summary: "Ran the tests" },
  ]);

  await serve.move(attested, "approve", { reviewed_by: "review-agent" });
  expect((await serve.issue(attested)).reviews).toMatchObject([{ decision: "approved", reviewed_by: "review-agent" }]);
});

test("a recorded review leaves the issue in review, and an approval stands until the issue changes", async ({
  project,
  serve,
}) => {
  await setPolicy(project, "trusted");
  const { recorded: id, implementer } = await inReview(project, serve);
  const record = (body: object, issue = id) => serve.send("POST", `/issues/${issue}/reviews`, body);
  expect((await record({ summary: "My own work" }, implementer)).error?.message).toContain(ATTRIBUTION);
  expect(outcome(await record({}))).toBe("400 validation_error");
  expect(outcome(await record({ summary: "Needs tests", decision: "changes_requested" }))).toBe("201");
  expect(await serve.issue(id)).toMatchObject({ status: "in_review", reviews: [{ decision: "changes_requested" }] });
  expect((await serve.issue(id)).active_review).toBeUndefined();

  expect(outcome(await record({ summary: "Good now" }))).toBe("201");
  expect(outcome(await record({ summary: "Again" }))).toBe("409 conflict");
  await serve.edit(id, { labels: ["kept"], points: 3, acceptance: "Kept too", sprint: "s1", due_date: "2099-01-01" });
  expect(await serve.issue(id)).toMatchObject({ status: "in_review", active_review: { summary: "Good now" } });

  const other = await serve.create();
  for (const change of [
    { priority: "P0" },
    { title: "A title that has changed" },
    { description: "New" },
    { type: "bug" },
    { parent_id: other },
  ]) {
    await serve.edit(id, change);
    expect((await serve.issue(id)).active_review, JSON.stringify(change)).toBeUndefined();
    expect(outcome(await record({ summary: "Still good" }))).toBe("201");
  }
  await serve.send("POST", `/issues/${id}/dependencies`, { depends_on: other });
  expect((await serve.issue(id)).active_review).toBeUndefined();
});

test("after another session's recorded approval even the implementer may close, with a reason", async ({
  project,
  serve,
}) => {
  await setPolicy(project, "delegated");
  const { implementer: id } = await inReview(project, serve);
  await project.as("reviewer").td("approve", id, "--record-only", "--reason", "Checked the diff");
  const { active_review } = await serve.issue(id);
  expect(active_review).toMatchObject({ decision: "approved", summary: "Checked the diff" });

  const approve = (body: object) => serve.send("POST", `/issues/${id}/approve`, body);
  expect((await approve({})).status).toBe(400);
  expect((await approve({ reason: "Approved earlier", reviewed_by: "review-agent" })).status).toBe(400);
  const { issue } = await serve.move(id, "approve", { reason: "Approved earlier" });
  expect(issue).toMatchObject({ status: "closed", reviewer_session: active_review?.reviewer_session });
});
