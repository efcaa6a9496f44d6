import type { Page } from "@playwright/test";
import { expect, goToPage, keyOf, openItem, openPanel, test } from "#test/support/browser.ts";
import { valuesOnDisk } from "#test/support/values.ts";
import { commentBox, expectDrafts, keptInBrowser } from "./stored-support.ts";

/** The names and values here are as version 0.1.0 wrote them to localStorage. */

async function reloadWith(page: Page, items: Record<string, string>): Promise<void> {
  await page.evaluate((entries) => {
    for (const [name, value] of entries) localStorage.setItem(`td-tower:v1:${name}`, value);
  }, Object.entries(items));
  await page.reload();
}

const box = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });

test("drafts, ticks and settings of version 0.1.0 move to the state folder", async ({
  page,
  project,
  sandbox,
  open,
}) => {
  const [id = ""] = await project.seed([
    {
      status: "in_review",
      acceptance: "- It works\n- It is fast\n- It is small",
      handoffs: [{ uncertain: ["Tabs?"] }],
    },
  ]);
  const dashboard = await open(project);
  const key = await keyOf(dashboard, project, id);
  const items = {
    [`draft:comment:${key}`]: "A comment",
    [`draft:reason:${key}`]: "No tests",
    [`draft:answer:${key}:Tabs?`]: "Spaces",
    [`draft:description:${key}`]: '{"base":"","text":"A description"}',
    "draft:new-issue": `{"project":"${key.split("/")[0]}","title":"A new issue","description":"","acceptance":"","type":"task","priority":"P2","points":0,"labels":[],"labelText":"","parent_id":null,"sprint":"","minor":false,"due_date":null,"defer_until":null}`,
    [`ticks:${key}`]: "It works\0It is small",
    "inbox:silence": "120",
    theme: "dark",
  };
  await reloadWith(page, items);
  await expect.poll(() => keptInBrowser(page)).toEqual([]);
  expect(valuesOnDisk(sandbox)).toEqual(items);

  await page.keyboard.press("c");
  await expect(box(page, "Title")).toHaveValue("A new issue");
  await page.reload();
  await openPanel(page, id);
  await expect(commentBox(page)).toHaveValue("A comment");
  await expect(box(page, "Description")).toHaveValue("A description");
  await openItem(page, dashboard, project, id);
  await expect(box(page, "Reason")).toHaveValue("No tests");
  await expect(box(page, "Your answer")).toHaveValue("Spaces");
  await expect(page.getByText("2 of 3 ticked")).toBeVisible();
  await goToPage(page, "Inbox");
  await expect(page.getByText("Silent after 2 h")).toBeVisible();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test("the snoozes of version 0.1.0 that have not run out move too", async ({ page, project, sandbox, open }) => {
  await open(project);
  const lines = ["review api-50345632/td-a00005\tG9toOokK\t9007199254740991", "blocked api-50345632/td-a00006\tx\t1"];
  await reloadWith(page, { "inbox:aside": lines.join("\n") });
  await expect.poll(() => keptInBrowser(page)).toEqual([]);
  expect(valuesOnDisk(sandbox)).toEqual({ "snooze:review api-50345632/td-a00005": "9007199254740991 G9toOokK" });
});

test("what version 0.1.0 left overwrites nothing newer", async ({ page, project, sandbox, open }) => {
  const [id = ""] = await project.seed([{}]);
  const key = await keyOf(await open(project), project, id);
  await page.getByRole("button", { name: "Theme: system" }).click();
  await openPanel(page, id);
  await commentBox(page).fill("Newer");
  await expectDrafts(sandbox, ["Newer"]);
  await reloadWith(page, { [`draft:comment:${key}`]: "Older", theme: "light" });
  await expect.poll(() => keptInBrowser(page)).toEqual([]);
  expect(valuesOnDisk(sandbox)).toEqual({ [`draft:comment:${key}`]: "Newer\n\nOlder", theme: "dark" });
});

test("a comment that version 0.1.0 sent without an answer is not sent twice", async ({ page, project, open }) => {
  const [id = ""] = await project.seed([{}]);
  const dashboard = await open(project);
  const key = await keyOf(dashboard, project, id);
  const path = `/api/projects/${key.replace("/", "/issues/")}/comments`;
  const attempt = { write: `POST ${path} {"text":"Once"}`, key: crypto.randomUUID(), firstSent: Date.now() };
  await dashboard.call("POST", path, { text: "Once" });
  await reloadWith(page, { [`draft:comment:${key}`]: "Once", [`attempt:comment:${key}`]: JSON.stringify(attempt) });
  await openPanel(page, id);
  await expect(commentBox(page)).toHaveValue("Once");
  await commentBox(page).press("ControlOrMeta+Enter");
  await expect(commentBox(page)).toHaveValue("");
  expect(await project.json("comments", id)).toMatchObject([{ text: "Once" }]);
});
