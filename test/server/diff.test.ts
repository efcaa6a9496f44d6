import { chmod } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "vitest";
import type { Diff } from "#shared/review.ts";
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
    "a logo.png": expect.objectContaining({ change: "added", collapsed: "binary", hunks: [] }),
    "big.txt": expect.objectContaining({ collapsed: "large", additions: 20_000 }),
    "gen.ts": expect.objectContaining({ collapsed: "generated" }),
    "gone.txt": expect.objectContaining({ change: "deleted", deletions: 1 }),
    'né "new".txt': expect.objectContaining({ change: "renamed", renamedFrom: "old name.txt", additions: 1 }),
    "run.sh": expect.objectContaining({ change: "modified", mode: "100755" }),
    "yarn.lock": expect.objectContaining({ collapsed: "generated" }),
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
