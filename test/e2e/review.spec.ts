import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { approveByKey, expect, goToPage, openPanel, test } from "#test/support/browser.ts";

const heading = (page: Page, title: string) => page.getByRole("article").getByRole("heading", { name: title });
const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const entries = (page: Page) => page.getByRole("list", { name: "Inbox" }).getByRole("link");

async function openReview(page: Page, title: string): Promise<void> {
  await goToPage(page, "Inbox");
  await entries(page).filter({ hasText: title }).click();
  await expect(heading(page, title)).toBeVisible();
}

test("each verdict by key opens the next review, across projects", async ({ page, sandbox, open }) => {
  const projects = await Promise.all(["api", "app", "cli"].map((name) => sandbox.project(name)));
  const reviews = Array.from({ length: 4 }, (_, index) => ({
    id: `td-00000${index}`,
    title: `Review number ${index}`,
    home: index % 3,
    reason: index % 3 === 1 ? `Needs a test for case ${index}` : undefined,
    updated_at: new Date(Date.now() - (10 - index) * 60_000).toISOString(),
  }));
  const seeding = projects.map(async (project, home) => {
    const own = reviews.filter((review) => review.home === home);
    await project.seed(
      own.map(({ id, title, updated_at }) => ({
        id,
        title,
        updated_at,
        status: "in_review",
        implementer_session: "ses_a9e070",
      })),
    );
    for (const { id } of own) await project.commit(`Work on ${id}`, { [`${id}.ts`]: `export const made = "${id}";\n` });
  });
  await Promise.all(seeding);
  await open(...projects);
  await expect(page).toHaveTitle("(4) td-tower");

  await page.keyboard.type("gn");
  await expect(entries(page)).toHaveCount(4);
  await page.keyboard.press("Enter");
  for (const { id, title, reason } of reviews) {
    await expect(heading(page, title)).toBeVisible();
    await expect(region(page, `${id}.ts`)).toContainText(`export const made = "${id}"`);
    if (!reason) await expect(page.getByRole("button", { name: "Approve", exact: true })).toBeEnabled();
    await page.keyboard.press(reason ? "r" : "a");
    if (!reason) continue;
    await page.keyboard.type(reason);
    await page.keyboard.press("ControlOrMeta+Enter");
  }
  await expect(page.getByText("Nothing needs you")).toBeVisible();
  await expect(page).toHaveTitle("td-tower");

  for (const { id, home, reason } of reviews) {
    const shown = await projects[home]?.td("show", id);
    expect(shown).toContain(reason ? "[open]" : "[closed]");
    if (reason) expect(shown).toContain(`Rejected: ${reason}`);
  }
});

test("a resubmission shows both rounds, and nothing unseen is approved", async ({ page, project, open }) => {
  const id = await project.create("Sign the payloads we send", "--acceptance", "- Signed\n- Replays fail");
  await project.td("start", id);
  await project.commit(`Sign (${id})`, { "sign.ts": "const first = 1;\n" });
  await project.td("handoff", id, "--done", "Signing");
  await project.td("review", id);
  await project.as("reviewer").td("reject", id, "--reason", "Replays still pass");
  await project.td("start", id);
  await project.td("log", id, "Added an expiry");
  await project.td("log", id, "--decision", "Rejected: a list of nonces");
  await project.commit(`Expire (${id})`, { "expire.ts": "const second = 2;\n" });
  await project.td("review", id);
  await open(project);
  await goToPage(page, "Inbox");
  await expect(entries(page)).toContainText("Resubmitted");
  await openReview(page, "Sign the payloads");

  await expect(region(page, "Last rejection")).toContainText(/Replays still pass.*handoff is older/s);
  await expect(region(page, "Logged since the handoff").getByRole("listitem")).toHaveText(["Added an expiry"]);
  await expect(region(page, "Decisions logged")).toContainText("a list of nonces");
  await expect(region(page, "sign.ts").locator(".hljs-keyword")).toHaveText("const");
  await page.getByRole("button", { name: "Since the last rejection" }).click();
  await expect(region(page, "expire.ts")).toBeVisible();
  await expect(region(page, "sign.ts")).toBeHidden();
  await page.getByRole("checkbox", { name: "Signed" }).check();
  await expect(region(page, "Acceptance criteria")).toContainText("1 of 2 ticked");
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);

  const news = region(page, "New since you opened this");
  await project.td("handoff", id, "--done", "Signatures expire", "--uncertain", "How soon?");
  await expect(news).toContainText("Done: Signatures expire");
  await approveByKey(page);
  await expect(page.getByRole("alert")).toContainText("Nothing was approved: the handoff changed");
  await expect(region(page, "Handoff")).toContainText(/Changed since the last rejection.*1 earlier handoff/s);

  await project.commit(`Slip this in (${id})`, { "late.ts": "const third = 3;\n" });
  await approveByKey(page);
  await expect(page.getByRole("alert")).toContainText("Nothing was approved: the code changed");
  await expect(news).toContainText("Slip this in");
  await expect(region(page, "late.ts")).toBeVisible();
  expect((await project.json("show", id)).status).toBe("in_review");

  await page.getByRole("textbox", { name: "Your answer" }).fill("In an hour");
  await page.getByRole("button", { name: "Approve", exact: true }).click();
  await expect(page.getByRole("alert")).toContainText("your answer has not been sent");
  await page.getByRole("button", { name: "Send answer" }).click();
  await expect(page.getByText("td does not notify a running agent")).toBeVisible();
  await approveByKey(page);
  await expect(page.getByText("Nothing needs you")).toBeVisible();
  expect(await project.td("show", id)).toMatch(/\[closed\].*Answer: In an hour/s);
});

test("a 20,000-line diff draws only what is near, and its lines can be quoted", { tag: "@slow" }, async ({
  page,
  project,
  open,
}) => {
  const id = await project.submit("Generate the big table");
  const table = Array.from({ length: 20_000 }, (_, index) => `export const row${index + 1} = true;\n`).join("");
  await project.commit(`Add it (${id})`, { "table.ts": table, "logo.png": new Uint8Array([0, 1]) });
  await open(project);
  await openReview(page, "Generate the big table");

  await expect(region(page, "logo.png")).toContainText("Binary");
  const file = region(page, "table.ts");
  await file.getByRole("button", { expanded: false }).click();
  await page.keyboard.press("v");
  const number = (line: number) => file.getByRole("cell", { name: String(line), exact: true });
  await number(2).dragTo(number(3));
  await number(4).click({ modifiers: ["Shift"] });
  await expect(region(page, "Draft on table.ts:2-4").getByRole("textbox")).toBeFocused();
  await file.getByRole("button", { name: "Quote the lines" }).click();
  const reason = page.getByRole("textbox", { name: "Reason" });
  await expect(reason).toHaveValue(/^table.ts:2-4\n```diff\n\+export const row2 .*row4 = true;\n```\n$/s);

  await file.getByRole("button", { expanded: true }).focus();
  for (const key of ["ArrowDown", "ArrowDown", "Shift+ArrowDown", "q"]) await page.keyboard.press(key);
  await expect(reason).toHaveValue(/^table.ts:2-4.*table.ts:6-7\n/s);

  await page.locator("[data-scroller]").evaluate((scroller) => scroller.scrollTo(0, scroller.scrollHeight));
  await file.getByText("row20000").dblclick({ position: { x: 30, y: 8 } });
  expect(await file.getByRole("row").count()).toBeLessThan(400);
  await page.keyboard.press("q");
  await expect(reason).toBeFocused();
  await page.keyboard.type("Why so many?");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(page.getByText("td does not tell a running agent")).toBeVisible();
  expect(await project.td("show", id)).toMatch(/Rejected: table.ts:2-4.*table.ts:20000.*Why so many\?/s);
});

test("an epic waits for its children, and approving it sooner asks", async ({ page, project, open }) => {
  const epic = await project.create("The epic above it all", "--type", "epic");
  const child = await project.submit("The only child of the epic", "--parent", epic);
  await open(project);
  await openReview(page, "The only child");
  await page.keyboard.press("r");
  await page.keyboard.type("Not yet");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(page.getByText("Nothing needs you")).toBeVisible();

  await goToPage(page, "Issues");
  const panel = await openPanel(page, epic);
  await panel.getByRole("button", { name: "Approve", exact: true }).click();
  await expect(page.getByRole("dialog")).toContainText(child);
  await page.keyboard.press("Enter");
  await expect(panel.getByRole("alert")).toContainText("Nothing was approved");
  expect((await project.json("show", epic)).status).toBe("in_review");

  await panel.getByRole("button", { name: "Diff" }).click();
  await expect(heading(page, "The epic above it all")).toBeVisible();
  await approveByKey(page);
  await page.getByRole("button", { name: "Approve anyway" }).click();
  await expect.poll(async () => (await project.json("show", epic)).status).toBe("closed");
});

test("attribution is asked for only when td needs it, and a barred approval gets a command", async ({
  page,
  project,
  open,
}) => {
  const ids = await project.seed([
    { title: "Claimed by the browser", priority: "P0" },
    { title: "Barred by the policy" },
  ]);
  const [claimed = "", barred = ""] = ids;
  const dashboard = await open(project);
  const api = (await dashboard.connect()).api(project);
  for (const id of ids)
    await dashboard.call("POST", `${api}/issues/${id}/transitions/review`, { seen: { status: "open" } });
  await openReview(page, "Claimed by the browser");
  await expect(page.getByText("The agent left no handoff")).toBeVisible();
  await expect(page.getByRole("radio")).toHaveCount(0);
  await approveByKey(page);
  await page.getByRole("radio", { name: "Self-review" }).check();
  await page.getByRole("textbox", { name: "Reason" }).fill("I did it by hand");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(heading(page, "Barred by the policy")).toBeVisible();
  expect((await project.json("show", claimed)).status).toBe("closed");

  await project.td("feature", "set", "review_policy_mode", "strict");
  const command = page.getByText(`approve ${barred} --work-dir`);
  await expect(command).toBeVisible();
  await approveByKey(page);
  await expect(page.getByRole("alert")).toContainText("cannot approve");
  await project.as("other").td(...(await command.innerText()).split(" ").slice(1));
  await expect(page).toHaveTitle("td-tower");
});
