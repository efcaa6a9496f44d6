import { utimes } from "node:fs/promises";
import * as fc from "fast-check";
import { describe, expect } from "vitest";
import { parseDocument } from "#server/features/context/documents.ts";
import { numbered, USE_TD } from "#test/support/context-files.ts";
import { short, test } from "./context-support.ts";

describe("sizes", () => {
  test("files at a limit pass, and one line more does not", async ({ workspace }) => {
    const files = (extra: number) => ({
      "CLAUDE.md": USE_TD + numbered(199 + extra),
      "Handoff.md": numbered(150 + extra).replaceAll("\n", "\r\n"),
      "memory/MEMORY.md": `---\nname: index\n---\n${numbered(200 + extra)}`,
    });
    await workspace.write(files(0));
    expect(await workspace.findings()).toEqual([]);
    await workspace.write(files(1));
    expect(await workspace.findings()).toEqual([
      "too-long CLAUDE.md:201",
      "index-cut memory/MEMORY.md:204",
      "too-long Handoff.md:151",
    ]);
  });

  test("bytes cut the index, and a huge file is skipped whole", async ({ workspace }) => {
    await workspace.write({
      "CLAUDE.md": USE_TD + "x".repeat(4 * 1024 * 1024),
      "memory/MEMORY.md": numbered(30, "é".repeat(500)),
    });
    expect(await workspace.findings()).toEqual([
      "no-td CLAUDE.md:1",
      "too-large CLAUDE.md:1",
      "index-cut memory/MEMORY.md:25",
    ]);
    expect((await workspace.context.report()).files).toMatchObject([{ tokens: 0 }, { lines: 24, cutAt: 25 }]);
  });
});

test("a heading repeats only under the same parent", async ({ workspace }) => {
  await workspace.write({
    "CLAUDE.md": `${USE_TD}# App\n## Web\n### Tests\n## API\n### Tests\n\`\`\`sh\n## API\n\`\`\`\n\nweb\n---\n`,
  });
  expect(await workspace.findings()).toEqual(["repeated-heading CLAUDE.md:11"]);
  await workspace.write({ "CLAUDE.md": `${USE_TD}# App\n\`\`\`md\n\`\`\`sh\n\`\`\`\n# App\n\`\`\`\n# App\n` });
  expect(await workspace.findings()).toEqual(["repeated-heading CLAUDE.md:8"]);
});

test.for([
  ["Use td for task management.", true],
  ["Track work with `td`.", true],
  ["```sh\ntd-lite usage\n```", true],
  ["Style each <td> cell, as in td-a1b2c3. Acme Ltd list.", false],
  ["<!-- use td -->\n\nDo not use td here.", false],
] as const)("%j tells agents to use td: %s", async ([text, tells], { workspace }) => {
  await workspace.write({ "AGENTS.md": text });
  expect(await workspace.findings()).toEqual(tells ? [] : ["no-td AGENTS.md:1"]);
});

describe("references", () => {
  const project = { ".gitignore": "cache/\n", "src/ui/Button.tsx": "", "src/db.ts": "", "docs/My Guide.md": "" };

  test("finds what is gone", async ({ workspace }) => {
    const dead = [
      ["import", "Style: @docs/style.md."],
      ["link", "See [the plan](docs/plan.md#goals)."],
      ["link", "See [the plan][plan]."],
      ["link", "See [the pool](db.ts)."],
      ["path", "Search is `src/ui/search-bar.tsx`."],
      ["path", "The old parser is in `src/parser.ts:12`."],
      ["path", "Handlers live in `src/handlers/`."],
      ["path", "Deploy with **scripts/deploy.sh**."],
      ["path", "The package begins in src/__init__.py."],
      ["path", "Buttons moved to `src/widgets/Button.tsx`."],
    ];
    const text = dead.map(([, line]) => `- ${line}\n`).join("");
    await workspace.write({ ...project, "CLAUDE.md": `${USE_TD}${text}\n[plan]: plan.md\n` });
    expect(await workspace.findings()).toEqual(dead.map(([form], row) => `dead-${form} CLAUDE.md:${row + 2}`));
    expect((await workspace.context.report()).findings.at(-1)?.advice).toContain("src/ui/Button.tsx");
  });

  test("raises no alarm over what is no reference, or is alive", async ({ workspace }) => {
    const innocent = [
      "https://example.com/src/gone.ts, [site](https://example.com/a.md), [top](#top), [route](/docs/setup)",
      "`src/**/*.ts`, `src/{a,b}.ts`, `src/<name>.ts`, `src/[id].ts`, `$ROOT/src/a.ts`, `src/.../a.ts`",
      "`src/foo.ts`, `src/MyComponent.tsx`, `path/to/file.ts`, `docs/YYYY-MM-DD.md`",
      "@types/node, `@scope/pkg/index.js`, `lodash/fp.js`, `github.com/a/b.go`, me@example.com, @alice, @/lib/a.ts",
      "`node src/gone.ts`, `/api/users.json`, `text/html`, and/or, Node.js/Next.js, `origin/main`",
      "```\nsrc/gone.ts @gone.md [a](gone.md)\n```",
      "```markdown\n```sh\nmake\n```\nSee [the API](docs/api.md).\n```",
      "```md\n1. Build:\n   ```sh\n   make\n   ```\n[a](a.md)\n```js\nrun()\n```\n[b](b.md)\n```",
      "    src/gone.ts",
      "<!-- src/gone.ts -->",
      "`src/cache/a.json`, `dist/app.js`, `~/notes/a.md`, `../sibling/src/a.ts`",
      "`ui/Button.tsx`, `src/db.js`, `src/db.ts#L3`, `SRC/db.ts`, [guide](docs/My%20Guide.md)",
      "Name tests after the module, e.g. `src/db.test.ts`.",
      "Create `src/routes.ts` for that. `src/legacy.ts` was removed. There is no `src/utils/`.",
      "Read `docs/local.md` if it exists. Leave any `src/vendored.ts` alone.",
      "Files to create:\n- `src/later.ts`",
    ];
    await workspace.write({
      ...project,
      "CLAUDE.md": [USE_TD, ...innocent].join("\n\n"),
      "~/.claude/CLAUDE.md": "Entry points are `src/main.ts`.",
      "templates/api/AGENTS.md": "Routes are in `src/routes.ts`. See [the notes](notes.md).",
      "docs/ja/index.md": "[guide](./My%20Guide.md)\n## <Step>\n## <Step>",
      "docs/decisions/0001.md": "The queue is in `src/queue.ts`.",
    });
    expect(await workspace.findings()).toEqual([]);
  });

  test("gives the right line, whatever surrounds a reference", async () => {
    const blocks = fc.constantFrom(
      ...["# Title", "Title\n===", "Some\nwrapped text", "```\ncode\n\n```", "<!-- a\nb -->", "[a]: b", "---"],
      ...["```md\n```sh\nmake\n```\n`0/a.ts`\n```", "- ```\n  ```sh\n  ```\n  `0/a.ts`\n  ```\n  `LINE/a.ts`"],
      ...["Wrapped\n`LINE/a.ts` here", "- a\n\n  - b\n    `LINE/a.ts`\n\n\n- `LINE/a.ts`", "1. a\n\t- `LINE/a.ts`"],
      ...["> a\n>\n> - `LINE/a.ts`", "| a |\n|---|\n| b |\n| `LINE/a.ts` |", "- [ ] **a\n  `LINE/a.ts`**"],
    );
    const property = fc.property(fc.array(blocks), fc.constantFrom("\n", "\r\n"), (parts, lineEnd) => {
      const lines = ["---", "name: x", "---", ...parts.join("\n\nText\n\n\n").split("\n")];
      const source = lines.map((line, row) => line.replace("LINE", `${row + 1}`)).join(lineEnd);
      const found = parseDocument(source).mentions.map(({ written, line }) => written === `${line}/a.ts`);
      expect(found).toEqual(lines.filter((line) => line.includes("LINE")).map(() => true));
    });
    await fc.assert(property, { seed: 7 });
  });
});

test("a memory's title has its words, globs included, and no markup", async ({ workspace }) => {
  await workspace.write({
    "memory/MEMORY.md": "- **Lint** src/*.ts and `lib/*.ts`, as [they say](https://example.com)",
  });
  expect((await workspace.context.report()).memories).toMatchObject([
    { title: "Lint src/*.ts and lib/*.ts, as they say" },
  ]);
});

test("reviews each memory, and writes the clean-up prompt", async ({ workspace }) => {
  const topic = (type: string, text: string) => `---\ntype: ${type}\n---\n${text}\n`;
  const listed = ["tone", "mocks", "no-mocks", "queue", "cache", "deploys"];
  await workspace.write({
    "CLAUDE.md": `${USE_TD}\n- Commit messages are imperative.`,
    "src/db.ts": "",
    "memory/MEMORY.md": `${listed.map((name) => `- [${name}](${name}.md)\n`).join("")}- commit messages are imperative\n- Use pnpm here\n- Never use pnpm here\n`,
    "memory/tone.md": topic("user", "Prefers short answers."),
    "memory/mocks.md": topic("feedback", "Never mock the database."),
    "memory/no-mocks.md": topic("feedback", "never mock\nthe database"),
    "memory/queue.md": "---\nmodified: 2020-01-01T00:00:00Z\n---\nWorkers are in `src/queue.ts`.",
    "memory/cache.md": "The cache is in src/cache.ts.",
    "memory/deploys.md": topic("project", "Run the migrations in `src/db.ts` first."),
    "memory/orphan.md": "Likes tables.",
  });
  await utimes(workspace.path("memory/mocks.md"), 1, 1);

  expect((await workspace.findings()).sort()).toEqual([
    "dead-path memory/cache.md:1",
    "dead-path memory/queue.md:4",
    "repeated-memory memory/MEMORY.md:7",
    "repeated-memory memory/mocks.md:4",
    "unindexed memory/orphan.md:1",
  ]);
  const { memories, cleanupPrompt } = await workspace.context.report();
  expect(Object.fromEntries(memories.map((each) => [`${short(each.path)}:${each.line}`, each.suggestion]))).toEqual({
    "memory/mocks.md:1": "delete",
    "memory/queue.md:1": "delete",
    "memory/MEMORY.md:7": "delete",
    "memory/cache.md:1": "update",
    "memory/orphan.md:1": "update",
    "memory/deploys.md:1": "move",
    "memory/tone.md:1": "keep",
    "memory/no-mocks.md:1": "keep",
    "memory/MEMORY.md:8": "keep",
    "memory/MEMORY.md:9": "keep",
  });
  expect(cleanupPrompt).toContain('- cache.md "cache.md": Refers to what is gone: src/cache.ts');
  expect(cleanupPrompt).not.toContain("tone.md");
});
