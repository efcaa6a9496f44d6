import { fill, idOf, LONG_AGO } from "#test/support/database.ts";
import { Tab } from "#test/support/tab.ts";
import { test } from "#test/support/vitest.ts";
import { byId, watch } from "./support.ts";

test("a tab gets the most urgent rows first, and misses nothing that happens before the rest", async ({
  project,
  expect,
}) => {
  await fill(project, 300);
  await project.td("update", idOf(250), "--priority", "P0");
  const { dashboard, tab: witness, row } = await watch(project);
  const tab = await Tab.greeted(dashboard.origin, dashboard.secret);
  const first = tab.items(project, "rows").map(({ id }) => id);
  expect(first[0]).toBe(idOf(250));
  expect(first.length).toBeLessThan(100);

  const unsent = witness.items(project, "rows").flatMap(({ id }) => (first.includes(id) ? [] : id));
  const [edited, deleted] = [0, 1].map((index) => [first[index] ?? "", unsent[index] ?? ""]) as [string[], string[]];
  for (const id of edited) await project.td("update", id, "--sprint", "Next");
  for (const id of deleted) await project.td("delete", id);
  await witness.until(() => edited.every((id) => row(id)?.sprint === "Next") && !deleted.some(row));
  await tab.synced();
  expect(tab.items(project, "rows").sort(byId)).toEqual(witness.items(project, "rows").sort(byId));
  tab.close();
});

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
  // An issue that was just written to is read before the activity list, which alone knows who changed it.
  tab.watch("feed");
  await project.td("update", started, "--priority", "P0");
  const edits = () => tab.items(project, "feed").filter(({ issue, kind }) => issue === started && kind === "update");
  await tab.until(() => row(started)?.priority === "P0" && edits().length > 0);
  expect(edits()).toMatchObject([{ session: row(started)?.implementer_session }]);
  const created = await project.create("A guess finds this one too");
  const creations = () => tab.items(project, "feed").filter(({ issue }) => issue === created);
  await tab.until(() => creations().length > 0);
  expect(creations()).toMatchObject([{ kind: "create", session: row(started)?.implementer_session }]);
  const { ids, incomplete } = await dashboard.call("GET", `${api}/query?q=${encodeURIComponent("is(in_progress)")}`);
  expect(incomplete).toBe(project.tracker.kind === "td");
  if (!incomplete) expect(ids).toEqual([started]);
});
