import { chmod } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "vitest";
import type { Diff } from "#shared/review.ts";
import type { ScratchProject } from "#test/support/project.ts";
import { test } from "#test/support/vitest.ts";
import { begin, numbered, review } from "./code-support.ts";

test("renamed, deleted, binary, generated and large files are told apart, whatever their names", async ({
  project,
}) => {
  await project.commit("Base", {
    "old name.txt": numbered(20),
    "gone.txt": "-- x\n",
    "run.sh": "",
    ".gitattributes": "gen.ts linguist-generated",
  });
  const id = await begin(project);
  await project.git("mv", "old name.txt", 'né "new".txt');
  await project.git("rm", "--quiet", "gone.txt");
  await chmod(join(project.root, "run.sh"), 0o755);
  const bytes = new Uint8Array([0, 1, 2]);
  await project.commit(id, { "a logo.png": bytes, "gen.ts": "x", "yarn.lock": "x", "big.txt": numbered(20_000) });
  await project.write({ 'né "new".txt': `${numbered(20)}more\r\n`, "--output=x": "x\n", "*": "star\n" });

  const { dashboard, issue, data } = await review(project);
  const { files }: Diff = await dashboard.call("GET", `${issue(id)}/diff?version=${(await data(id)).work.version}`);
  expect(Object.fromEntries(files.map((file) => [file.path, file]))).toEqual({
    "--output=x": expect.objectContaining({ change: "added", additions: 1 }),
    "*": expect.objectContaining({ change: "added", additions: 1 }),
    "a logo.png": expect.objectContaining({ change: "added", withheld: "binary", bytes: 3, hunks: [] }),
    "big.txt": expect.objectContaining({ folded: "long", additions: 20_000 }),
    "gen.ts": expect.objectContaining({ folded: "generated" }),
    "gone.txt": expect.objectContaining({ change: "deleted", folded: "deleted", deletions: 1 }),
    'né "new".txt': expect.objectContaining({ change: "renamed", renamedFrom: "old name.txt", additions: 1 }),
    "run.sh": expect.objectContaining({ change: "modified", after: expect.objectContaining({ mode: "100755" }) }),
    "yarn.lock": expect.objectContaining({ folded: "generated" }),
  });
});

test("a file that other work changed in between comes twice, without that work", async ({ project }) => {
  await project.commit("Base", { "a.txt": "one\n" });
  const id = await begin(project);
  await project.commit(`First (${id})`, { "a.txt": "one\ntwo\n" });
  await project.commit("Theirs (td-ffffff)", { "a.txt": "one\ntwo\nthree\n" });
  await project.commit(`Second (${id})`, { "a.txt": "two\nthree\n" });
  expect((await (await review(project)).shown(id)).lines).toEqual(["a.txt +two", "a.txt -one"]);
});

type Files = Record<string, string | Uint8Array>;

/** By path, the diff of one commit of an issue. */
async function diffOf(project: ScratchProject, base: Files, work: Files, query = "") {
  await project.commit("Base", base);
  const id = await begin(project);
  await project.commit(id, work);
  const { dashboard, issue, data } = await review(project);
  const { files }: Diff = await dashboard.call(
    "GET",
    `${issue(id)}/diff?version=${(await data(id)).work.version}${query}`,
  );
  return Object.fromEntries(files.map((file) => [file.path, file]));
}

test("text is shown though .gitattributes calls it binary, and text that is too large is not called binary", async ({
  project,
}) => {
  const files = await diffOf(
    project,
    {},
    { ".gitattributes": "*.ts binary\n", "a.ts": "steal();\n", "dump.sql": "row\n".repeat(1_500_000) },
  );
  expect(files["a.ts"]?.hunks[0]?.lines).toEqual(["+steal();"]);
  expect(files["dump.sql"]).toMatchObject({ withheld: "too-large", bytes: 6_000_000 });
});

test("with whitespace ignored, a file in which nothing else changed stays listed", async ({ project }) => {
  const base = { "a.py": "a\nb\n", "b.py": "a\nb\n", "c.bat": "a\nb\n" };
  const files = await diffOf(
    project,
    base,
    { "a.py": "  a\nb\n", "b.py": "  a\nc\n", "c.bat": "a\r\nb\r\n" },
    "&whitespace=ignore",
  );
  expect(files).toMatchObject({
    "a.py": { withheld: "whitespace", hunks: [] },
    "b.py": { additions: 1, deletions: 1 },
    "c.bat": { folded: "line-ends" },
  });
});

test("removed and skipped tests, dependencies, CI, instructions and hidden characters are pointed out", async ({
  project,
}) => {
  const cases: Array<[path: string, before: string, after: string, signals: string[]]> = [
    ["a.test.ts", 'test("a", f);\ntest("b", g);\n', 'test("a", f);\n', ["tests-removed"]],
    ["b.test.ts", 'it("a", f);\n', 'it.skip("a", f);\n', ["tests-skipped"]],
    ["c.test.ts", 'it("a", f);\n', 'it("renamed", f);\n', []],
    ["x_test.go", "func TestA(t *T) {\n}\n", 'func TestA(t *T) {\n\tt.Skip("")\n}\n', ["tests-skipped"]],
    ["tests/test_a.py", "def test_a():\n", "@pytest.mark.xfail\ndef test_a():\n", ["tests-skipped"]],
    ["lib.rs", "#[test]\nfn a() {}\n", "\n", ["tests-removed"]],
    ["web/package.json", "{}\n", "{ }\n", ["dependencies"]],
    [".github/workflows/ci.yml", "a\n", "b\n", ["ci"]],
    ["CLAUDE.md", "a\n", "b\n", ["instructions"]],
    ["bidi.c", "a\n", "/* \u202e } */\n", ["misleading"]],
    ["twin.js", "admin\n", "\u0430dmin\n", ["misleading"]],
    ["plain.md", "a\n", "\ufeffПривет\t👩‍👩‍👧 ❤️ 5 μs\r\n", []],
  ];
  const side = (column: 1 | 2) => Object.fromEntries(cases.map((row) => [row[0], row[column]]));
  const files = await diffOf(project, side(1), side(2));
  expect(cases.map(([path]) => [path, files[path]?.signals])).toEqual(
    cases.map(([path, , , signals]) => [path, signals]),
  );
});
