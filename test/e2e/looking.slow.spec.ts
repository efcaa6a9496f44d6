import { readdir, utimes } from "node:fs/promises";
import { join } from "node:path";
import { stampOf } from "#shared/node/paths.ts";
import { expect, goToPage, issueRow, openPanel, test } from "#test/support/browser.ts";
import { linkToSyncServer } from "#test/support/sync-server.ts";

/** A folder's own stamp gives away a lock file that has come and gone. */
async function stampsIn(folder: string) {
  const names = ["", ...(await readdir(folder, { recursive: true }))];
  return Object.fromEntries(names.map((name) => [name, stampOf(join(folder, name))]));
}

test("using every page beside a working agent touches neither .git nor the sync server", async ({
  page,
  project,
  sandbox,
  open,
}) => {
  await project.git("config", "maintenance.auto", "false");
  const reviewed = await project.submit("Waiting for its review");
  await project.commit(`Do it (${reviewed})`, {
    "done.ts": "const done = 1;\n",
    "CLAUDE.md": "# Rules of the house\n",
  });
  const working = await project.create("Being worked on right now");
  await project.td("start", working);
  const requests = await linkToSyncServer(project);
  const dashboard = await open(project);
  const tab = await dashboard.connect();
  // From here on the agent's own td neither syncs nor refreshes the index, so whatever does is ours.
  Object.assign(sandbox.env, { TD_SYNC_AUTO: "false", GIT_OPTIONAL_LOCKS: "0" });

  const main = page.getByRole("main");
  const show = async (name: string, text: string) => {
    await goToPage(page, name);
    await expect(main).toContainText(text);
  };
  const visits = {
    issues: () => expect(issueRow(page, "Being worked on")).toBeVisible(),
    panel: async () => {
      await openPanel(page, "Waiting for its review");
      await page.keyboard.press("Escape");
    },
    inbox: () => show("Inbox", "Waiting for its review"),
    review: async () => {
      await main.getByRole("link").filter({ hasText: "Waiting for its review" }).first().click();
      await expect(main).toContainText("const done = 1");
      await expect(main).toContainText("Other uncommitted changes");
    },
    board: () => show("Board", "Being worked on"),
    agents: () => show("Agents", "Reached agents"),
    plan: () => show("Plan", "Next to start"),
    context: () => show("Context", "CLAUDE.md"),
    about: async () => {
      await page.getByRole("link", { name: "About" }).click();
      await expect(main).toContainText(project.root);
    },
  };

  const repository = join(project.root, ".git");
  for (const [name, visit] of Object.entries(visits)) {
    await project.commit(`Go on (${working})`, { "work.txt": `${name}\n` });
    await project.write({ "work.txt": "Not committed\n" });
    // An index that is out of date is one that git would like to rewrite.
    await utimes(join(project.root, "done.ts"), 1, 1);
    const asTheAgentLeftIt = await stampsIn(repository);
    await project.td("log", working, `Reached ${name}`);
    await expect.poll(() => dashboard.call("GET", `${tab.api(project)}/search?q=Reached+${name}`)).toHaveLength(1);
    await visit();
    expect(await stampsIn(repository), name).toEqual(asTheAgentLeftIt);
  }
  expect(requests).toEqual([]);
});
