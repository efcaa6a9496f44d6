import { z } from "zod";
import * as td from "#shared/td.ts";
import type { ScratchProject } from "#test/support/project.ts";
import { Serve } from "#test/support/serve.ts";

const succeeded = (data: z.ZodType) => z.object({ ok: z.literal(true), data });

/** Each file in `recorded/`, with the schema that must accept it. */
export const RECORDED = {
  health: succeeded(td.healthSchema),
  issues: succeeded(td.issuePageSchema),
  detail: succeeded(td.issueDetailSchema),
  approval: succeeded(td.transitionReplySchema),
  board: succeeded(td.boardViewSchema),
  sessions: succeeded(td.sessionsSchema),
  monitor: succeeded(td.monitorSchema),
  refusal: z.object({ ok: z.literal(false), error: td.tdErrorSchema }),
  export: z.array(td.exportEntrySchema),
};

/** Takes one issue from start to approval, touching every kind of record, and returns the replies unparsed. */
export async function playScenario(project: ScratchProject): Promise<Record<keyof typeof RECORDED, unknown>> {
  const serve = await Serve.start(project);
  const get = async (path: string) => (await serve.fetch(path)).json();
  const post = async (path: string, body: object) => {
    const headers = { "content-type": "application/json" };
    return (await serve.fetch(path, { method: "POST", headers, body: JSON.stringify(body) })).json();
  };
  const epic = await serve.create({ title: "Export the ledger", type: "epic" });
  const id = await serve.create({
    title: "Write the CSV encoder",
    parent_id: epic,
    labels: ["csv"],
    due_date: "2099-01-01",
  });
  const waiting = await serve.create({ title: "Document the export format" });
  await post(`/v1/issues/${waiting}/dependencies`, { depends_on: id });
  await post("/v1/boards/bd-all-issues/issues", { issue_id: id, position: 1 });
  await project.td("start", id);
  await project.td("link", id, ".gitignore");
  await project.td("handoff", id, "--done", "Encoder and tests", "--uncertain", "Should it write a BOM?");
  const monitor = await get("/v1/monitor?search_mode=text&search=nothing-matches");
  await project.td("review", id);
  await post(`/v1/issues/${id}/comments`, { text: "No BOM." });
  await post(`/v1/issues/${id}/reviews`, { summary: "Quoting is right" });
  return {
    monitor,
    health: await get("/health"),
    issues: await get("/v1/issues?sort=title"),
    detail: await get(`/v1/issues/${id}?with=reviews`),
    board: await get("/v1/boards/bd-all-issues"),
    sessions: await get("/v1/sessions"),
    refusal: await post("/v1/issues", { title: "Short" }),
    approval: await post(`/v1/issues/${id}/approve`, {}),
    export: JSON.parse(await project.td("export")),
  };
}
