import { fill, idOf, LONG_AGO } from "#test/support/database.ts";
import { test } from "#test/support/vitest.ts";
import { watch } from "./support.ts";

test("issues past the reach of td's queries are all there and stay right; a query says that it may not be", async ({
  project,
  expect,
}) => {
  await fill(project, 20_100);
  // td's scan reaches the first from one end, the last from the other, and the middle from neither.
  const commented = [0, 10_050, 20_099].map(idOf);
  for (const id of commented) await project.td("comment", id, "Written before the start");

  const { dashboard, tab, api, row } = await watch(project);
  expect(tab.items(project, "rows")).toHaveLength(20_100);
  const progress = tab.events.flatMap((event) => (event.type === "projects" && event.projects[0]?.progress) || []);
  expect(progress.some(({ loaded, total }) => loaded < total && total === 20_100)).toBe(true);
  for (const id of commented) expect(row(id)?.active, id).toBeGreaterThan(Date.parse(LONG_AGO));
  const [started = "", deleted = ""] = [20_098, 20_097].map(idOf);
  await project.td("start", started);
  await project.td("delete", deleted);
  await tab.until(() => row(started)?.status === "in_progress" && !row(deleted));
  const { ids, incomplete } = await dashboard.call("GET", `${api}/query?q=${encodeURIComponent("is(in_progress)")}`);
  expect(incomplete).toBe(project.tracker.kind === "td");
  if (!incomplete) expect(ids).toEqual([started]);
});
