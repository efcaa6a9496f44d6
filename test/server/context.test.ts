import { expect } from "vitest";
import type { ContextReport } from "#shared/context.ts";
import { ContextFiles, USE_TD } from "#test/support/context-files.ts";
import { startDashboard } from "#test/support/dashboard.ts";
import { test } from "#test/support/vitest.ts";
import { watch } from "./support.ts";

test("serves only listed files, and the handoffs of unfinished work", async ({ project, sandbox }) => {
  await project.write({ "CLAUDE.md": USE_TD, "notes.md": "Not context.", "../outside.md": "Not ours." });
  const written = (timestamp: string) => [{ done: ["Some of it"], timestamp }];
  const [older, newer, bare, empty] = await project.seed([
    { status: "in_progress", handoffs: written("2024-01-01T12:00:00+09:00") },
    { status: "blocked", handoffs: written("2024-01-01T06:00:00Z") },
    { status: "in_progress" },
    { status: "in_progress", handoffs: [{}] },
    { status: "in_progress", type: "epic" },
    { status: "closed", handoffs: written("2025-01-01T00:00:00Z") },
  ]);
  const { dashboard, api } = await watch(project);

  const file = (path: string) => dashboard.request("GET", `${api}/context/file?${new URLSearchParams({ path })}`);
  expect((await file("CLAUDE.md")).body.text).toBe(USE_TD);
  for (const path of ["notes.md", "../outside.md", `${sandbox.path}/outside.md`, ".git/config", ""]) {
    expect((await file(path)).status).toBe(404);
  }
  const { handoffs, without } = await dashboard.call("GET", `${api}/context/handoffs`);
  expect(handoffs).toMatchObject([{ issue: newer }, { issue: older }]);
  expect(without.sort()).toEqual([bare, empty]);
});

test("the demo has just the faults that were planted, and never reads the real home", async ({ sandbox }) => {
  await new ContextFiles(sandbox.path, sandbox.home).write({ "~/.claude/CLAUDE.md": "@real.md" });
  const dashboard = await startDashboard(sandbox, ["--demo"], {
    env: { CLAUDE_CONFIG_DIR: `${sandbox.home}/.claude` },
  });
  const tab = await dashboard.connect();
  const found = tab.projects.map(async ({ id, name }) => {
    const { findings }: ContextReport = await dashboard.call("GET", `${tab.api(id)}/context`);
    return [name, findings.map(({ check }) => check).sort()];
  });
  expect(Object.fromEntries(await Promise.all(found))).toEqual({
    "ledger-api": ["dead-link", "dead-path", "dead-path", "repeated-heading", "repeated-memory", "unindexed"],
    "trail-app": ["dead-import", "no-td"],
    "backup-cli": [],
  });
});
