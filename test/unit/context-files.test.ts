import { mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { readFailedApproaches } from "#server/features/context/failed-approaches.ts";
import { memoryFolderName, placesOf } from "#server/features/context/places.ts";
import { USE_TD } from "#test/support/context-files.ts";
import { test, Workspace } from "./context-support.ts";

describe("finding files", () => {
  test("sorts each by when agents read it", async ({ workspace }) => {
    await workspace.write({
      ".gitignore": "CLAUDE.local.md\n.claude/\nvendor/\nprivate/\n",
      "CLAUDE.md": "@AGENTS.md and @docs/style.md, @private/mine.md. Not `@docs/api.md`.",
      "AGENTS.md": USE_TD,
      "CLAUDE.local.md": "",
      "private/mine.md": "",
      ".claude/CLAUDE.md": "",
      ".claude/rules/web/style.md": "",
      ".claude/rules/api.md": "---\npaths:\n  - **/*.{ts,tsx}\n---\n@../../notes/api.md",
      ".claude/skills/ship/SKILL.md": "---\ndescription: Ship it\n---\n",
      ".claude/skills/wipe/SKILL.md": "---\ndisable-model-invocation: true\n---\n",
      "notes/api.md": "",
      "web/AGENTS.md": "",
      "web/README.md": "",
      "vendor/CLAUDE.md": "",
      "worktree/.git": "",
      "worktree/CLAUDE.md": "",
      "docs/.gitignore": "built/",
      "docs/built/page.md": "",
      "docs/style.md": "",
      "docs/api.md": "",
      "docs/agents.md": "",
      "docs/adr/0001-queue.md": "",
      "docs/GOTCHAS.md": "",
      "HANDOFF.md": "",
      "docs/Status.md": "",
      "~/.claude/CLAUDE.md": "@tone.md",
      "~/.claude/tone.md": "",
      "memory/MEMORY.md": "",
      "memory/builds.md": "",
    });
    expect(await workspace.files()).toEqual({
      "CLAUDE.md": "instructions",
      ".claude/CLAUDE.md": "instructions",
      "CLAUDE.local.md": "instructions",
      "AGENTS.md": "instructions",
      "~/.claude/CLAUDE.md": "instructions",
      "docs/style.md": "import",
      "private/mine.md": "import",
      "~/.claude/tone.md": "import",
      ".claude/rules/web/style.md": "rule",
      ".claude/skills/ship/SKILL.md": "skill",
      "memory/MEMORY.md": "index",
      ".claude/rules/api.md": "scoped-rule",
      "notes/api.md": "nested",
      "web/AGENTS.md": "nested",
      ".claude/skills/wipe/SKILL.md": "manual-skill",
      "memory/builds.md": "memory",
      "docs/api.md": "doc",
      "docs/agents.md": "doc",
      "docs/adr/0001-queue.md": "decision",
      "docs/GOTCHAS.md": "gotchas",
      "HANDOFF.md": "handoff",
      "docs/Status.md": "status",
    });
  });

  test("follows four hops of imports, and counts a file once however it is reached", async ({ workspace }) => {
    const chain = [1, 2, 3, 4, 5].map((hop) => [`${hop}.md`, `@${hop + 1}.md @AGENTS.md`]);
    await workspace.write({ ...Object.fromEntries(chain), "AGENTS.md": "@1.md", "CLAUDE.md": { linkTo: "AGENTS.md" } });
    expect(Object.keys(await workspace.files())).toEqual(["CLAUDE.md", "1.md", "2.md", "3.md", "4.md"]);
  });

  test("measures only what agents are given", async ({ workspace }) => {
    await workspace.write({
      "CLAUDE.md": "\uFEFF---\r\ntitle: x\r\n---\r\n<!-- for\r\npeople -->\r\n1234567\r\n12345678\r\n",
      ".claude/skills/ship/SKILL.md": `---\nname: ship\ndescription: Use when: asked\n---\n${"Step.\n".repeat(99)}`,
    });
    expect((await workspace.context.report()).files).toMatchObject([
      { lines: 2, tokens: 4 },
      { lines: 1, tokens: 5 },
    ]);
  });

  test("names the memory folder as Claude Code does", async ({ sandbox }) => {
    expect(memoryFolderName("/Users/me/my_app.v2/café")).toBe("-Users-me-my-app-v2-caf-");
    const name = "long".repeat(55);
    const workspace = new Workspace(sandbox, { CLAUDE_CONFIG_DIR: join(sandbox.home, "work") }, name);
    const index = `~/work/projects/${memoryFolderName(workspace.root)}-1a2b3c/memory/MEMORY.md`;
    await workspace.write({ [index]: "", "~/work/CLAUDE.md": "", "~/.claude/CLAUDE.md": "" });
    expect(await workspace.files()).toEqual({ "~/work/CLAUDE.md": "instructions", [index]: "index" });
  });

  test("gives a subfolder its repository's memory", async ({ sandbox, workspace }) => {
    await workspace.write({ "api/main.ts": "", "memory/MEMORY.md": "" });
    await sandbox.run(["git", "init"], { cwd: workspace.root });
    expect(await new Workspace(sandbox, {}, "my_app.v2/api").files()).toEqual({ "memory/MEMORY.md": "index" });
  });
});

test("reads only Markdown, and nothing outside the project and the named places", async ({ sandbox, workspace }) => {
  const secret = workspace.path("../outside/secret.md");
  await workspace.write({
    "../outside/secret.md": "SECRET",
    ".env": "SECRET",
    "~/.claude/private.md": "SECRET",
    "~/.claude/projects/other/memory/MEMORY.md": "SECRET",
    "~/.claude/CLAUDE.md": "@projects/other/memory/MEMORY.md",
    "CLAUDE.md": `${USE_TD}@${secret} @../outside/gone.md @~/.claude/private.md @.env @docs/out/secret.md\n[a](../outside/gone.md)`,
    "AGENTS.md": { linkTo: ".env" },
    "handoff.md": { linkTo: secret },
    "status.md": { linkTo: secret },
    "docs/out": { linkTo: "../../outside" },
    "docs/loop.md": { linkTo: "loop.md" },
    ".claude/rules": { linkTo: "../../outside" },
    "memory/MEMORY.md": { linkTo: secret },
  });
  await sandbox.run(["mkfifo", workspace.path("docs/pipe.md")]);
  const files = await workspace.files();
  const read = Object.keys(files).filter((path) => !/outside|not-markdown|unreadable/.test(files[path] ?? ""));
  expect(read).toEqual(["CLAUDE.md", "~/.claude/CLAUDE.md"]);
  expect(files).toMatchObject({ "AGENTS.md": "not-markdown", "handoff.md": "outside", "docs/pipe.md": "unreadable" });
  expect((await workspace.context.search("secret")).filter(({ excerpt }) => excerpt.includes("SECRET"))).toEqual([]);
  expect(await workspace.context.text("../outside/secret.md")).toBeUndefined();
  expect((await workspace.context.text("handoff.md"))?.text).toBe("");
  // Whether a file exists out there is not given away either.
  expect(await workspace.findings()).toEqual([]);
});

test("reports a change that matters once, and rests until it is read again", async ({ workspace }) => {
  await workspace.write({ "CLAUDE.md": `${USE_TD}See \`src/deep/a.ts\`.`, "src/deep/a.ts": "" });
  const changes = [
    () => rm(workspace.path("src/deep/a.ts")),
    () => workspace.write({ "src/deep/AGENTS.md": "" }),
    () => mkdir(workspace.path("~/.claude")),
    () => workspace.write({ "memory/MEMORY.md": "", "memory/a.md": "" }),
  ];
  for (const [count, change] of changes.entries()) {
    await workspace.context.report();
    await change();
    await expect.poll(() => workspace.changes).toBe(count + 1);
  }
});

test("finds the failed approaches in status.md, under a heading or a label", async ({ sandbox, workspace }) => {
  await workspace.write({
    "STATUS.md": [
      "## Done\n- Login\n",
      "## Failed Approaches (do not retry)\n- Polling:\n  too slow\n### Locks\nThey deadlock.\n",
      "## Monday\n**Dead ends:**\n- A cache\n\nDidn't work: retries\n\nShipped the fix.\n",
      "## Tuesday\n### Failed approaches\nNone yet.\n",
      "## Wednesday\n**Date:** today\n**Failed approaches:** a queue\n**Next:** use sockets\n",
      "## Fixed: login did not work\nKeep the cookie.\n",
      "## What doesn't work\n```\nnpm dedupe\n```\n### Cron\n",
    ].join("\n"),
  });
  expect(readFailedApproaches(placesOf(workspace.root, sandbox.env))).toEqual([
    "Polling: too slow",
    "Locks: They deadlock.",
    "A cache",
    "retries",
    "a queue",
    "npm dedupe",
    "Cron",
  ]);
});

test("names a file in UTF-16 as such, and finds a topic whose name has a space", async ({ workspace }) => {
  await workspace.write({ "CLAUDE.md": Buffer.from(`\ufeff${USE_TD}`, "utf16le") });
  await workspace.write({
    "memory/MEMORY.md": "- [Deploys](deploy notes.md)",
    "memory/deploy notes.md": "Deploy on Mondays.",
  });
  expect((await workspace.files())["CLAUDE.md"]).toBe("utf-16");
  expect(await workspace.findings()).toEqual([]);
});
