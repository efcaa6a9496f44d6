import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { z } from "zod";
import { ProjectFiles } from "#server/state/project-files.ts";

let stateFolder = "";
beforeEach(() => {
  stateFolder = mkdtempSync(join(tmpdir(), "td-tower-test-"));
});
afterEach(() => rmSync(stateFolder, { recursive: true }));

function openNotes() {
  const advice = new Map<string, string | undefined>();
  const files = new ProjectFiles({ id: "api", advise: (about, message) => advice.set(about, message) }, stateFolder);
  const path = join(stateFolder, "projects/api/notes.json");
  return { file: files.open("notes", z.object({ note: z.string() })), path, banner: () => advice.get(path) };
}

test("a project's file has a version, is the user's alone, and is read by the next run", () => {
  const { file, path } = openNotes();
  file.write({ note: "kept" });
  expect(JSON.parse(readFileSync(path, "utf8"))).toEqual({ version: 1, note: "kept" });
  expect(statSync(path).mode & 0o777).toBe(0o600);
  expect(openNotes().file.read()).toEqual({ note: "kept" });
});

test.each(['{"version":1,"no', '{"version":2,"note":"newer"}'])("the file %s is kept and named", (content) => {
  const { file, path, banner } = openNotes();
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  expect(file.read()).toBeUndefined();
  file.write({ note: "other" });
  expect(readFileSync(path, "utf8")).toBe(content);
  expect(banner()).toContain(`${path} is damaged or from a newer td-tower`);
});
