import type { Locator, Page } from "@playwright/test";
import { expect } from "#test/support/browser.ts";
import type { ScratchProject } from "#test/support/project.ts";

export const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

/** Lines that are all different, such as `const cart7 = 7;`. */
export const code = (name: string, count: number, changed: Record<number, string> = {}) =>
  Array.from(
    { length: count },
    (_, index) => `${changed[index + 1] ?? `const ${name}${index + 1} = ${index + 1};`}\n`,
  ).join("");

/** An issue in review whose work is one commit on a branch, with no id in it. */
export async function submitWork(
  project: ScratchProject,
  base: Record<string, string | Uint8Array>,
  work: Record<string, string | Uint8Array>,
  alsoDo?: () => Promise<unknown>,
): Promise<string> {
  await project.commit("Base", base);
  await project.git("checkout", "--quiet", "-b", "topic");
  const id = await project.create("Charge the right amount");
  await project.td("start", id);
  await project.write(work);
  await alsoDo?.();
  await project.commit("Charge it");
  await project.td("review", id);
  return id;
}

export const rowWith = (scope: Page | Locator, text: string) => scope.locator("tr.diff-line").filter({ hasText: text });
export const numberBeside = (scope: Page | Locator, text: string) =>
  rowWith(scope, text).locator(".diff-gutter").first();

/** Types into the box that has just opened, and leaves it. */
export async function typeRemark(page: Page, text: string): Promise<void> {
  await expect(page.locator("[data-remark-box] textarea:focus")).toBeVisible();
  await page.keyboard.insertText(text);
  await page.keyboard.press("Escape");
}

export async function remarkOn(page: Page, line: string, text: string): Promise<void> {
  await numberBeside(page, line).click();
  await typeRemark(page, text);
}

export async function reject(page: Page): Promise<void> {
  await page.locator("[data-verdict]").getByRole("button", { name: "Reject" }).click();
  await expect(page.getByText("Nothing needs you")).toBeVisible();
}

/** The text of the line that a thread stands under. */
export const lineAbove = (page: Page, number: number) =>
  region(page, `Thread ${number}`)
    .locator("xpath=ancestor::tr[1]/preceding-sibling::tr[1]")
    .locator(".diff-code")
    .last();

export const marksOf = (page: Page, number: number) =>
  region(page, "Remarks")
    .getByRole("listitem")
    .filter({ hasText: `#${number}` })
    .locator("[data-mark]");

export const showThread = (page: Page, number: number) =>
  region(page, "Remarks")
    .getByRole("button", { name: `#${number}` })
    .click();

/** Without the margins, which the trackers draw differently. */
export async function shownByTd(project: ScratchProject, id: string): Promise<string> {
  return (await project.td("show", id)).replace(/^ +(\| *)?/gm, "");
}
