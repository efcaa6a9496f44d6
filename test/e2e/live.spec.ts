import type { Page } from "@playwright/test";
import { expect, issueRow, issueRows, openPanel, panelOf, test } from "#test/support/browser.ts";

const jump = (page: Page, name: string) =>
  page.getByRole("navigation", { name: "Jump to a group" }).getByRole("button", { name });

test("an agent's writes appear without a reload, from creation to deletion", async ({ page, project, open }) => {
  await open(project);
  await expect(page.getByText("No issues yet")).toBeVisible();

  const id = await project.create("Retry uploads that time out", "--priority", "P1", "--labels", "network");
  await expect(issueRow(page, id)).toContainText(/P1.*Retry uploads that time out.*network/);
  await project.td("start", id);
  await expect(jump(page, "In progress 1")).toBeVisible();

  const panel = await openPanel(page, id);
  await project.td("log", id, "--decision", "Back off exponentially");
  await expect(panel.getByRole("region", { name: "Timeline" })).toContainText(/Decision.*Back off exponentially/s);
  await project.td(
    "handoff",
    id,
    "--done",
    "Wrote **retry**",
    "--remaining",
    "Jitter",
    "--decision",
    "Five tries",
    "--uncertain",
    "Retry on 429?",
  );
  await expect(panel.getByRole("region", { name: "Handoff" })).toContainText(
    /agent on main.*Done.*Wrote retry.*Remaining.*Jitter.*Decisions.*Five tries.*Uncertain.*Retry on 429\?/s,
  );

  const [imported = ""] = await project.seed([{ title: "Arrived by import" }]);
  await expect(issueRow(page, "Arrived by import")).toBeVisible();
  await project.td("dep", "add", id, imported);
  await expect(issueRow(page, "Retry uploads")).toContainText(`Waits for ${imported}`);
  await expect(panel.getByRole("region", { name: "Waits for" })).toContainText("Arrived by import");

  await project.td("delete", id);
  await expect(issueRows(page)).toHaveCount(1);
  await expect(panel).toContainText("This issue was deleted");
  await expect(panel.getByRole("button", { name: /Start|Submit|Block|Add comment/ })).toHaveCount(0);
  await expect(panel.getByRole("textbox")).toHaveCount(0);
});

test("two projects that hold the same id stay apart, on screen and in writes", async ({ page, sandbox, open }) => {
  const [alpha, beta] = await Promise.all([sandbox.project("alpha"), sandbox.project("beta")]);
  await alpha.seed([{ id: "td-5a3e00", title: "Alpha's own issue" }]);
  await beta.seed([{ id: "td-5a3e00", title: "Beta's own issue" }]);
  await open(alpha, beta);
  await expect(issueRows(page)).toHaveCount(2);

  const panel = await openPanel(page, "Beta's own issue");
  await page.getByRole("navigation", { name: "Projects" }).getByRole("link", { name: "alpha" }).click();
  await expect(issueRows(page)).toHaveText([/Alpha's own issue/]);
  await panel.getByRole("button", { name: "Block", exact: true }).click();
  await expect(panel.getByRole("button", { name: "Unblock" })).toBeVisible();
  expect((await beta.json("show", "td-5a3e00")).status).toBe("blocked");
  expect((await alpha.json("show", "td-5a3e00")).status).toBe("open");

  await page.getByRole("checkbox", { name: "Include beta" }).check();
  await expect(issueRows(page)).toHaveCount(2);
});

test("a query's sort runs across projects", async ({ page, sandbox, open }) => {
  const [alpha, beta] = await Promise.all([sandbox.project("alpha"), sandbox.project("beta")]);
  const worth = (points: number) => ({ points, title: `Worth ${points} points` });
  await alpha.seed([2, 13].map(worth));
  await beta.seed([1, 5].map(worth));
  await open(alpha, beta);
  await page.getByRole("searchbox").fill('?title != "sort:id" sort:-points');
  await expect(issueRows(page)).toHaveText([/Worth 13/, /Worth 5/, /Worth 2/, /Worth 1 /]);
  await expect(page.getByRole("button", { name: "Sort: Query" })).toBeDisabled();
});

test("past a thousand issues all are counted and reachable, and the reader keeps their place", {
  tag: "@slow",
}, async ({ page, project, open }) => {
  const many = (count: number, status: string) => Array.from({ length: count }, () => ({ status, priority: "P1" }));
  await project.seed([
    ...many(1050, "open"),
    ...many(30, "closed"),
    { title: "Last in line", status: "in_review", priority: "P4" },
  ]);
  await open(project);
  await expect(jump(page, "Open 1050")).toBeVisible();
  await jump(page, "In review 1").click();
  await expect(issueRow(page, "Last in line")).toBeInViewport();
  await expect(page.getByRole("heading", { name: "Closed 30" }).getByRole("button")).toHaveAttribute(
    "aria-expanded",
    "false",
  );

  const place = await issueRow(page, "Last in line").boundingBox();
  await project.create("Arrives far above the reader", "--priority", "P0");
  await expect(jump(page, "Open 1051")).toBeVisible();
  await expect.poll(() => issueRow(page, "Last in line").boundingBox()).toEqual(place);

  await jump(page, "Closed 30").click();
  await expect(issueRows(page).getByRole("img", { name: "Closed" }).first()).toBeInViewport();
  await page.getByRole("searchbox").fill("?status = in_review");
  await expect(issueRows(page)).toHaveText([/Last in line/]);
});

test("last activity follows logs and ages by itself, and an idle page asks for nothing", async ({
  page,
  project,
  open,
}) => {
  const earlier = new Date(Date.now() - 3 * 3600_000).toISOString();
  const [id = ""] = await project.seed([{ created_at: earlier, updated_at: earlier }]);
  await page.clock.install();
  await open(project);
  await expect(issueRow(page, id)).toContainText("3 h ago");
  await project.td("log", id, "Back at it");
  await expect(issueRow(page, id)).toContainText("just now");

  const requests: string[] = [];
  page.on("request", (request) => request.url().includes("/api/") && requests.push(request.url()));
  await page.clock.fastForward("10:30");
  await expect(issueRow(page, id)).toContainText(/1\d min ago/);
  expect(requests).toEqual([]);
});

for (const timezoneId of ["Pacific/Kiritimati", "Pacific/Pago_Pago"]) {
  test.describe(timezoneId, () => {
    test.use({ timezoneId });
    test("overdue and deferred issues are marked, with the day that td holds", async ({ page, project, open }) => {
      await project.seed([
        { title: "Late", due_date: "2020-03-01" },
        { title: "Postponed", defer_until: "2099-12-31" },
      ]);
      await open(project);
      await expect(issueRow(page, "Late")).toContainText("Overdue since Mar 1, 2020");
      await expect(issueRow(page, "Postponed")).toContainText("Deferred until Dec 31, 2099");
    });
  });
}

test("search, filters, grouping and sort narrow the list and live in the URL", async ({ page, project, open }) => {
  const [epic = ""] = await project.seed([{ title: "Billing overhaul", type: "epic", priority: "P3" }]);
  const [bug] = await project.seed([
    { title: "Café menu crashes", type: "bug", priority: "P0", labels: ["frontend"], parent_id: epic },
    { title: "Archive old invoices", description: "Move them to glacier storage.", priority: "P1" },
    { title: "Tune the importer", logs: [{ message: "The deadlock comes from the pool" }] },
    { title: "Rotate the keys", status: "closed", handoffs: [{ remaining: ["Tell the zeppelin team"] }] },
  ]);
  await project.td("board", "create", "Urgent", "--query", "priority <= P1");
  await open(project);
  const search = page.getByRole("searchbox");
  const expectFound = async (text: string, ...rows: RegExp[]) => {
    await search.fill(text);
    await expect(issueRows(page)).toHaveText(rows);
  };

  await expectFound("  FRONTEND café ", /Café menu crashes.*Billing overhaul/);
  await expectFound("cafe", /Café menu crashes/);
  await expectFound(`${epic}, ${bug}`, /Café menu crashes/, /Billing overhaul/);
  await expectFound("?title ~ ‘old invoices’", /Archive old invoices/);
  await expectFound("glacier", /Archive old invoices.*Description: .*glacier storage/);
  await expectFound("“glacier storage”, 'invoices'.", /Archive old invoices.*Description: .*glacier storage/);
  await expectFound(`#${epic.slice(3)}`, /Billing overhaul/);
  await expectFound("importer deadlock", /Tune the importer.*Log: .*deadlock/);
  await expectFound("zeppelin", /Rotate the keys.*Handoff: .*zeppelin team/);
  await expectFound("?type = bug", /Café menu/);
  await search.fill("?nonsense = (");
  await expect(page.getByRole("alert")).toContainText("invalid TDQ query");

  await page.getByRole("button", { name: "Use a saved board's query" }).click();
  await page.getByRole("option", { name: "Urgent" }).click();
  await expect(search).toHaveValue("?priority <= P1");
  await expect(issueRows(page)).toHaveText([/Café menu/, /Archive old/]);

  await search.clear();
  const pick = async (button: string, option: string) => {
    await page.getByRole("button", { name: button }).click();
    await page.getByRole("option", { name: option }).click();
  };
  await pick("Group: Status", "None");
  await pick("Sort: Priority", "Title");
  await pick("Filter", "Task Type");
  await page.reload();
  await expect(issueRows(page)).toHaveText([/Archive old/, /Rotate the keys/, /Tune the importer/]);

  await page.keyboard.press("j");
  await page.keyboard.press("Enter");
  await expect(panelOf(page)).toContainText("glacier storage");
  await page.keyboard.press("j");
  await expect(panelOf(page)).toContainText("zeppelin");
  await page.keyboard.press("Tab");
  await expect(panelOf(page).getByRole("button", { name: "Diff" })).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(panelOf(page)).toBeHidden();

  // The row that was clicked gets the focus back, but Enter goes with the cursor.
  await openPanel(page, "Archive old");
  await page.keyboard.press("Escape");
  await expect(issueRow(page, "Archive old")).toBeFocused();
  await page.keyboard.press("j");
  await page.keyboard.press("Enter");
  await expect(panelOf(page)).toContainText("zeppelin");
});
