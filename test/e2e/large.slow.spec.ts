import { expect, goToPage, issueRow, test } from "#test/support/browser.ts";
import { fill, idOf } from "#test/support/database.ts";

test("12,000 issues load while an agent writes, can be scrolled to their end, and TDQ says if it misses some", async ({
  page,
  project,
  open,
}) => {
  await fill(project, 12_000);
  const started = [0, 6000, 11_999].map(idOf);
  const work = async () => {
    for (const id of started) await project.td("start", id);
  };
  await Promise.all([open(project), work()]);
  await expect(page.getByRole("heading", { name: "In progress 3" })).toBeVisible();
  await expect(page.getByRole("heading", { name: "Open 11997" })).toBeVisible();
  for (const id of started) await expect(issueRow(page, id)).toBeVisible();

  await page.getByRole("searchbox").fill("?is(in_progress)");
  await expect(page.getByRole("heading", { name: "Open 11997" })).toHaveCount(0);
  const warning = page.getByText("This result may be incomplete");
  await expect(project.tracker.kind === "td" ? warning : issueRow(page, idOf(11_999))).toBeVisible();
  await expect(warning).toHaveCount(project.tracker.kind === "td" ? 1 : 0);

  await goToPage(page, "Board");
  const cards = page.getByRole("list", { name: "Open", exact: true }).locator("[data-card]");
  await cards.first().hover();
  await page.mouse.wheel(0, 2_000_000);
  await expect(cards.last()).toHaveAttribute("aria-posinset", "11997");
  const gaps = () =>
    cards.evaluateAll((items) => {
      const boxes = items.map((item) => item.getBoundingClientRect());
      return boxes.slice(1).map(({ top }, index) => Math.round(top - (boxes[index]?.bottom ?? 0)));
    });
  await expect.poll(async () => [...new Set(await gaps())]).toEqual([0]);
});
