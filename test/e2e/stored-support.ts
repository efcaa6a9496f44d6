import type { Browser, Page } from "@playwright/test";
import { expect, openPanel } from "#test/support/browser.ts";
import type { Dashboard } from "#test/support/dashboard.ts";
import type { Sandbox } from "#test/support/sandbox.ts";
import { valuesOnDisk } from "#test/support/values.ts";

export const commentBox = (page: Page) => page.getByRole("textbox", { name: "Comment" });

export async function openCommentBox(page: Page, dashboard: Dashboard, id: string) {
  await page.goto(dashboard.link);
  await openPanel(page, id);
  return commentBox(page);
}

/** A page that shares no storage with the test's own. */
export async function otherBrowser(browser: Browser, sandbox: Sandbox): Promise<Page> {
  const page = await browser.newPage();
  sandbox.onDispose(() => page.close());
  return page;
}

const draftsOnDisk = (sandbox: Sandbox) =>
  Object.entries(valuesOnDisk(sandbox)).flatMap(([name, value]) => (name.startsWith("draft:") ? value : []));

export const expectDrafts = (sandbox: Sandbox, texts: string[]) =>
  expect.poll(() => draftsOnDisk(sandbox)).toEqual(texts);

/** All that the browser holds besides the link's secret. */
export const keptInBrowser = (page: Page) =>
  page.evaluate(() => Object.keys(localStorage).filter((key) => !/^td-tower:v1:(key|server-port)$/.test(key)));
