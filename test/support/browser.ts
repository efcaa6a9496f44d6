import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { type Dashboard, startDashboard } from "./dashboard.ts";
import type { ScratchProject } from "./project.ts";
import { Sandbox } from "./sandbox.ts";

interface Fixtures {
  sandbox: Sandbox;
  project: ScratchProject;
  /** Starts td-tower on these projects, opens its link, and waits until they are all live. */
  open: (...projects: ScratchProject[]) => Promise<Dashboard>;
  /** The same at another address, such as `/board?lanes=epic`. */
  openAt: (path: string, ...projects: ScratchProject[]) => Promise<Dashboard>;
}

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: fixtures declare what they need by destructuring
  sandbox: async ({}, use) => {
    const sandbox = await Sandbox.create();
    await use(sandbox);
    await sandbox.dispose();
  },
  project: async ({ sandbox }, use) => use(await sandbox.project()),
  open: ({ openAt }, use) => use((...projects) => openAt("/", ...projects)),
  openAt: ({ sandbox, page }, use) =>
    use(async (path, ...projects) => {
      const roots = projects.map(({ root }) => root);
      const dashboard = await startDashboard(sandbox, roots);
      await page.goto(`${dashboard.origin}${path}#key=${dashboard.secret}`);
      await expect(projectStates(page, "live")).toHaveCount(projects.length);
      return dashboard;
    }),
  // Every test also checks that nothing was thrown, and that the content security policy had nothing to refuse.
  page: async ({ page }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
    await use(page);
    expect(faults).toEqual([]);
  },
});

export { expect };

export const projectStates = (page: Page, state: string): Locator =>
  page.locator(`nav[aria-label=Projects] [role=img][aria-label=${state}]`);

export const issueRows = (page: Page): Locator => page.getByRole("list", { name: "Issues" }).getByRole("link");
export const issueRow = (page: Page, text: string): Locator => issueRows(page).filter({ hasText: text });
export const panelOf = (page: Page): Locator => page.getByRole("complementary", { name: "Issue" });

export async function openPanel(page: Page, text: string): Promise<Locator> {
  await issueRow(page, text).click();
  await expect(panelOf(page).getByRole("region", { name: "Timeline" })).toBeVisible();
  return panelOf(page);
}

export function goToPage(page: Page, name: string): Promise<void> {
  return page.getByRole("navigation", { name: "Pages" }).getByRole("link", { name }).click();
}

/** Presses `a` as a reader does: not in the moment in which the work has appeared or changed. */
export async function approveByKey(page: Page): Promise<void> {
  await expect(page.locator("[data-verdict]").getByRole("button", { name: "Reject" })).toBeEnabled();
  await page.keyboard.press("a");
}

export const statusOf = async (project: ScratchProject, id: string) => (await project.json("show", id)).status;

/** The dashboard's name for an issue, as in a URL. */
export async function keyOf(dashboard: Dashboard, project: ScratchProject, id = ""): Promise<string> {
  const tab = await dashboard.connect();
  tab.close();
  return `${tab.info(project)?.id}/${id}`;
}

/** Opens the review screen by its address. */
export async function openItem(page: Page, dashboard: Dashboard, project: ScratchProject, id: string): Promise<void> {
  await page.goto(`${dashboard.origin}/inbox?item=${await keyOf(dashboard, project, id)}`);
  await expect(page.getByRole("article", { name: "The work" })).toBeVisible();
}
