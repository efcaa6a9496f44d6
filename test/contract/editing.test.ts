import { expect } from "vitest";
import { z } from "zod";
import { commentSchema, issueSchema, monitorSchema, sessionsSchema } from "#shared/td.ts";
import { POINTS, PRIORITIES, TYPES } from "#shared/vocabulary.ts";
import { idsOf, outcome, test } from "./served.ts";

const FIELDS = {
  title: "Parse `Vec<T>` in 日本語 & more",
  description: "Line one\n\n- [ ] line two",
  acceptance: "It parses",
  type: "bug",
  priority: "P1",
  points: 5,
  labels: ["parser", "two words"],
  minor: true,
  defer_until: "2099-01-01",
  due_date: "2099-02-01",
};

test("create fills defaults, sends empty fields as null and names the web session", async ({ serve }) => {
  const { current_session_id } = await serve.data(sessionsSchema, "GET", "/sessions");
  const reply = await serve.send("POST", "/issues", { title: "Only a title was given" });
  expect(reply.status).toBe(201);
  expect(reply.data).toMatchObject({
    issue: {
      id: expect.stringMatching(/^td-[0-9a-f]{6}$/),
      status: "open",
      type: "task",
      priority: "P2",
      points: 0,
      labels: [],
      description: "",
      parent_id: null,
      due_date: null,
      deleted_at: null,
      implementer_session: null,
      creator_session: current_session_id,
    },
  });
});

test("create stores every field but the sprint, which an edit sets", async ({ serve }) => {
  const parent_id = await serve.create();
  const id = await serve.create({ ...FIELDS, parent_id });
  await serve.edit(id, { sprint: "2099-w1" });
  expect(await serve.issue(id)).toMatchObject({ ...FIELDS, parent_id, sprint: "2099-w1" });
});

test("an edit changes only what it sends; null and status change nothing", async ({ serve }) => {
  const id = await serve.create(FIELDS);
  const edited = await serve.edit(id, {
    priority: "P3",
    description: null,
    labels: null,
    due_date: null,
    status: "closed",
  });
  expect(edited.available_transitions).toContain("start");
  expect(await serve.issue(id)).toMatchObject({ ...FIELDS, priority: "P3", status: "open" });
});

test("empty values clear fields", async ({ serve }) => {
  const id = await serve.create({ ...FIELDS, parent_id: await serve.create() });
  const cleared = { description: "", acceptance: "", sprint: "", points: 0, labels: [], minor: false };
  await serve.edit(id, { ...cleared, parent_id: "", defer_until: "", due_date: "" });
  expect(await serve.issue(id)).toMatchObject({ ...cleared, parent_id: null, defer_until: null, due_date: null });
});

test("every type, priority and size in our vocabulary is accepted, and a comma splits a label", async ({ serve }) => {
  const id = await serve.create();
  for (const type of TYPES) expect(await serve.edit(id, { type })).toMatchObject({ type });
  for (const priority of PRIORITIES) expect(await serve.edit(id, { priority })).toMatchObject({ priority });
  for (const points of POINTS) expect(await serve.edit(id, { points })).toMatchObject({ points });
  await serve.edit(id, { labels: ["a,b"] });
  expect((await serve.issue(id)).labels).toEqual(["a", "b"]);
});

test.for<[string, unknown]>([
  ["title", "x".repeat(14)],
  ["title", "x".repeat(201)],
  ["type", "wish"],
  ["priority", "P9"],
  ["points", 4],
  ["due_date", "01/02/2099"],
])("a bad %s is named in the error's details", async ([field, value], { serve }) => {
  const id = await serve.create();
  const body = { title: FIELDS.title, [field]: value };
  for (const reply of [await serve.send("POST", "/issues", body), await serve.send("PATCH", `/issues/${id}`, body)]) {
    expect(outcome(reply)).toBe("400 validation_error");
    expect(reply.error?.details?.fields).toEqual([{ field, message: expect.stringMatching(/\w/) }]);
  }
  expect((await serve.issue(id)).title).not.toBe(FIELDS.title);
});

test("an unknown issue or parent is not found", async ({ serve }) => {
  const replies = [
    await serve.send("GET", "/issues/td-ffffff"),
    await serve.send("PATCH", "/issues/td-ffffff", { priority: "P1" }),
    await serve.send("DELETE", "/issues/td-ffffff"),
    await serve.send("POST", "/issues/td-ffffff/start", {}),
    await serve.send("POST", "/issues/td-ffffff/comments", { text: "Hello" }),
    await serve.send("POST", "/issues", { title: FIELDS.title, parent_id: "td-ffffff" }),
  ];
  expect(new Set(replies.map(outcome))).toEqual(new Set(["404 not_found"]));
});

test("a deleted issue leaves the lists but can be read, and its children keep their parent", async ({ serve }) => {
  const id = await serve.create();
  const child = await serve.create({ parent_id: id });
  expect((await serve.send("DELETE", `/issues/${id}`)).data).toMatchObject({ deleted: true });
  expect(idsOf((await serve.list("include_closed=true")).issues)).not.toContain(id);
  expect((await serve.issue(id)).deleted_at).not.toBeNull();
  expect((await serve.issue(child)).parent_id).toBe(id);
});

test("comments are added in order, and anyone's can be deleted", async ({ project, serve }) => {
  const id = await serve.create();
  await project.td("comment", id, "From an agent");
  const text = "From the *browser*\nin two lines";
  const { comment } = await serve.data(z.object({ comment: commentSchema }), "POST", `/issues/${id}/comments`, {
    text,
  });
  const { comments } = await serve.detail(id);
  expect(comments).toMatchObject([{ text: "From an agent" }, { id: comment.id, issue_id: id, text }]);

  expect(outcome(await serve.send("POST", `/issues/${id}/comments`, { text: "" }))).toBe("400 validation_error");
  expect(outcome(await serve.send("DELETE", `/issues/${id}/comments/${comments[0]?.id}`))).toBe("200");
  expect(outcome(await serve.send("DELETE", `/issues/${id}/comments/${comments[0]?.id}`))).toBe("404 not_found");
  expect(idsOf((await serve.detail(id)).comments)).toEqual([comment.id]);
});

test("focus is set and cleared, and the monitor reports it", async ({ serve }) => {
  const focused = async () => (await serve.data(monitorSchema, "GET", "/monitor")).monitor.focused_issue;
  const { issue } = await serve.data(z.object({ issue: issueSchema }), "POST", "/issues", { title: FIELDS.title });
  expect((await serve.send("PUT", "/focus", { issue_id: issue.id })).data).toEqual({ focused_issue_id: issue.id });
  expect(await focused()).toEqual({ id: issue.id });
  await serve.send("PUT", "/focus", { issue_id: null });
  expect(await focused()).toBeNull();
});
