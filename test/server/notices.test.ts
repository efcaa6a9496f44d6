import { likeMacOS, streamRestarts } from "#test/support/macos.ts";
import type { Tab } from "#test/support/tab.ts";
import { test } from "#test/support/vitest.ts";
import { watch } from "./support.ts";

const EVER = 3_600_000;
const contextChanges = ({ events }: Tab) =>
  events.filter((event) => event.type === "stale" && event.topic === "context").length;

test.concurrent("an import shows although its file notices are lost", async ({ project, expect }) => {
  const { tab, row } = await watch(project, likeMacOS({ deafFor: EVER }));
  // The reads that follow the start may still catch the first two.
  for (const title of ["The first import", "The second import", "The third import"]) {
    const [id = ""] = await project.seed([{ title }]);
    expect((await tab.until(() => row(id))).title).toBe(title);
  }
});

test.concurrent("a context file that changes just after a scan is reported although its notice is lost", async ({
  project,
  expect,
}) => {
  await project.write({ "CLAUDE.md": "Before" });
  const { dashboard, tab, api } = await watch(project, likeMacOS({ deafFor: EVER }));
  await dashboard.call("GET", `${api}/context`);
  await project.write({ "CLAUDE.md": "After" });
  await tab.until(() => contextChanges(tab) === 1);
  expect((await dashboard.call("GET", `${api}/context/file?path=CLAUDE.md`)).text).toBe("After");
});

test.concurrent("on macOS a project's folders share a watcher, which lasts from scan to scan", async ({
  project,
  expect,
}) => {
  await project.write(
    Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`part${index}/CLAUDE.md`, "Before"])),
  );
  const { dashboard, tab, api } = await watch(project, likeMacOS());
  for (const round of [1, 2, 3]) {
    await dashboard.call("GET", `${api}/context`);
    await project.write({ [`part${round}/CLAUDE.md`]: "After" });
    await tab.until(() => contextChanges(tab) === round);
  }
  // The tracker's folder, the project and the home folder.
  expect(streamRestarts(dashboard)).toBe(3);
});
