import { chmod, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expect, openItem, test } from "#test/support/browser.ts";
import { code, region, rowWith, submitWork } from "./threads-support.ts";

const tree = (page: Page) => page.getByRole("list", { name: "Changed files" });
const heading = (page: Page, path: string) => region(page, path).locator("[data-heading]");
const cursor = (page: Page) => page.locator(".diff-code-selected");

/** Files of 60 new lines each, with a word of their own. */
const many = (count: number) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => [`src/f${index + 100}.ts`, code(`f${index + 100}v`, 60)]),
  );

test("unchanged lines expand, step by step and up to the whole file", async ({ page, project, open }) => {
  const id = await submitWork(project, { "a.ts": code("a", 100) }, { "a.ts": code("a", 100, { 50: "changed();" }) });
  await openItem(page, await open(project), project, id);
  await page.getByRole("button", { name: "Show 20 lines above" }).click();
  await expect(rowWith(page, "a27 =")).toBeVisible();
  await expect(page.getByRole("button", { name: "26 unchanged lines" })).toBeVisible();
  await page.getByRole("button", { name: "Show the whole file" }).click();
  await expect(page.getByRole("button", { name: "unchanged lines" })).toHaveCount(0);
  await page.locator("[data-scroller]").evaluate((scroller) => scroller.scrollTo(0, 1e6));
  await expect(rowWith(page, "a100 =").getByRole("cell")).toHaveText(["100", "100", "const a100 = 100;"]);
});

test("search finds lines that are not drawn, in folded files too", async ({ page, project, open }) => {
  const id = await submitWork(
    project,
    {},
    { ...many(40), "src/f130.ts": code("x", 200, { 150: "a.Needle(1);" }), "yarn.lock": "a.needle(2)\n" },
  );
  await openItem(page, await open(project), project, id);
  await expect(tree(page)).toBeVisible();
  await page.keyboard.press("ControlOrMeta+f");
  await page.keyboard.type("a.needle(");
  await expect(page.getByText("2 found")).toBeVisible();
  for (const line of ["a.Needle(1);", "a.needle(2)"]) {
    await page.keyboard.press("Enter");
    await expect(cursor(page)).toHaveText(line);
    await expect(cursor(page).locator(".diff-code-match").first()).toBeInViewport();
  }
  await expect(tree(page).getByRole("button", { name: "yarn.lock" })).toBeInViewport();
});

test("keys go to the next change and the next file", async ({ page, project, open }) => {
  const work = { "a.ts": code("a", 300, { 5: "one();", 250: "two();" }), "b.ts": "three();\n", "c.ts": "four();\n" };
  const id = await submitWork(project, { "a.ts": code("a", 300) }, work);
  await openItem(page, await open(project), project, id);
  await expect(tree(page)).toBeVisible();
  for (const [key, line] of [
    ["n", "a5 ="],
    ["n", "a250 ="],
    ["n", "three"],
    ["p", "a250 ="],
  ] as const) {
    await page.keyboard.press(key);
    await expect(cursor(page)).toContainText(line);
  }
  for (const [key, path] of [
    ["]", "b.ts"],
    ["]", "c.ts"],
    ["[", "b.ts"],
  ] as const) {
    await page.keyboard.press(key);
    await expect(heading(page, path)).toBeFocused();
  }
});

test("Viewed folds a file, and lasts through a rebase until that file changes", async ({ page, project, open }) => {
  const base = { "a.ts": code("a", 30), "b.ts": code("b", 30) };
  const id = await submitWork(project, base, {
    "a.ts": code("a", 30, { 20: "x();" }),
    "b.ts": code("b", 30, { 20: "y();" }),
  });
  await openItem(page, await open(project), project, id);
  const viewed = (path: string) => tree(page).getByRole("checkbox", { name: `Viewed ${path}` });
  await viewed("a.ts").check();
  await region(page, "b.ts").getByRole("checkbox", { name: "Viewed" }).check();
  await expect(page.locator(".diff-line")).toHaveCount(0);

  await project.commit("Again", { "b.ts": code("b", 30, { 20: "z();" }) });
  await project.git("checkout", "--quiet", "main");
  await project.commit("Theirs (td-ffffff)", { "a.ts": `top();\n${base["a.ts"]}` });
  await project.git("rebase", "--quiet", "main", "topic");
  await page.reload();
  await expect(rowWith(page, "z();")).toBeVisible();
  await expect(viewed("a.ts")).toBeChecked();
  await expect(viewed("b.ts")).not.toBeChecked();
});

test("position and folds survive j and k, a reload, and the agent's next commit", async ({ page, project, open }) => {
  const id = await submitWork(project, {}, many(30));
  await project.seed([{ title: "The next one in the queue", status: "in_review", priority: "P4" }]);
  await openItem(page, await open(project), project, id);
  await heading(page, "src/f100.ts").click();
  await tree(page).getByRole("button", { name: "f120.ts" }).click();
  await page.locator("[data-scroller]").evaluate((scroller) => scroller.scrollBy(0, 500));
  const line = rowWith(page, "f120v30 =");
  await expect(line).toBeInViewport();
  await expect(tree(page).getByRole("button", { name: "f120.ts" })).toHaveAttribute("aria-current", "true");
  const top = async () => Math.round((await line.boundingBox())?.y ?? 0);
  const before = await top();

  await page.keyboard.press("j");
  await expect(page.getByRole("heading", { name: "The next one in the queue" })).toBeVisible();
  await page.keyboard.press("k");
  await expect.poll(top).toBe(before);
  await page.reload();
  await expect.poll(top).toBe(before);
  await project.commit("Late", {
    "src/f101.ts": code("more", 200),
    "src/f120.ts": code("top", 45) + code("f120v", 60),
  });
  await expect(line.getByRole("cell", { name: "75", exact: true })).toBeVisible();
  await expect.poll(top).toBe(before);
  await page.locator("[data-scroller]").evaluate((scroller) => scroller.scrollTo(0, 0));
  await expect(heading(page, "src/f100.ts")).toHaveAttribute("aria-expanded", "false");
});

test("switching between unified and split keeps the line that is being read", async ({ page, project, open }) => {
  const long = (word: string) =>
    Object.fromEntries(
      Array.from({ length: 29 }, (_, index) => [index * 30 + 9, `${word}${index}(${"argument, ".repeat(20)});`]),
    );
  const id = await submitWork(
    project,
    { "a.ts": code("a", 900, long("old")) },
    { "a.ts": code("a", 900, long("new")) },
  );
  await openItem(page, await open(project), project, id);
  await page.getByRole("button", { name: "Search the diff" }).click();
  await page.keyboard.type("a367 =");
  for (const key of ["Enter", "Escape"]) await page.keyboard.press(key);
  const line = rowWith(page, "a367 =");
  await expect(page.getByRole("list", { name: "Commits" })).not.toBeInViewport();
  await expect(line).toBeInViewport();
  await line.evaluate(async (row) => {
    await new Promise(requestAnimationFrame);
    const scroller = row.closest("[data-scroller]");
    scroller?.scrollBy(0, row.getBoundingClientRect().top - 130);
    await new Promise((resolve) => scroller?.addEventListener("scroll", resolve));
  });
  for (const view of ["split", "unified"]) {
    await page.keyboard.press("v");
    await expect(page.locator(`.diff-${view}`).first()).toBeAttached();
    await expect.poll(async () => Math.abs(((await line.boundingBox())?.y ?? 0) - 130)).toBeLessThan(2);
  }
});

test("the code takes the full window, and the verdict stays at hand", async ({ page, project, open }) => {
  const id = await submitWork(project, {}, many(2));
  await openItem(page, await open(project), project, id);
  await page.getByRole("button", { name: "Full window" }).click();
  expect(await page.locator("[data-scroller]").boundingBox()).toMatchObject({ x: 0, y: 0, width: 1440 });
  await expect(page.getByRole("button", { name: "Reject" })).toBeInViewport();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("article", { name: "The work" })).toBeVisible();
});

test("split view breaks a long line between words", async ({ page, project, open }) => {
  const words = Array.from({ length: 12 }, (_, index) => `someLongMethodName${index}`);
  const id = await submitWork(project, { "a.txt": "old\n" }, { "a.txt": `${words.join("().")}\n` });
  await openItem(page, await open(project), project, id);
  await page.getByRole("button", { name: "Split" }).click();
  const broken = await page.locator(".diff-split .diff-code-insert").evaluate((cell) => {
    const texts = document.createNodeIterator(cell, NodeFilter.SHOW_TEXT);
    const found: string[] = [];
    for (let node = texts.nextNode(); node; node = texts.nextNode()) {
      for (const { index, 0: word } of (node.textContent ?? "").matchAll(/\w+/g)) {
        const range = new Range();
        range.setStart(node, index);
        range.setEnd(node, index + word.length);
        if (range.getClientRects().length > 1) found.push(word);
      }
    }
    return found;
  });
  expect(broken).toEqual([]);
});

test("a line opens in the editor that the user names once", async ({ page, project, open }) => {
  const id = await submitWork(project, { "a b.ts": code("a", 9) }, { "a b.ts": code("a", 9, { 5: "x();" }) });
  await page.addInitScript(() =>
    Object.assign(window, { open: (url: string) => Object.assign(document.body.dataset, { url }) }),
  );
  await openItem(page, await open(project), project, id);
  await page.getByRole("button", { name: "Open in your editor" }).click();
  await page.getByRole("option", { name: "Cursor" }).click();
  await expect(page.locator("body")).toHaveAttribute("data-url", `cursor://file${project.root}/a%20b.ts:5`);
  for (const key of ["n", "ArrowUp", "O"]) await page.keyboard.press(key);
  await expect(page.locator("body")).toHaveAttribute("data-url", /:4$/);
});

test("what would not be seen is named", async ({ page, project, open }) => {
  const base = {
    "ends.txt": "a\nb\n",
    "run.sh": "x\n",
    "last.txt": "a\n",
    "gone.test.ts": "test(1);\n",
    "space.py": "a\n",
  };
  const work = {
    "ends.txt": "a\r\nb\r\n",
    "last.txt": "a",
    "space.py": "  a\n",
    "trick.c": "ok /*\u202e*/ \u0430dmin\n",
    "data.bin": new Uint8Array(2048),
  };
  const notes = `${project.tracker.folder}/notes.txt`;
  const id = await submitWork(project, base, { ...work, [notes]: "hidden\n" }, async () => {
    await chmod(join(project.root, "run.sh"), 0o755);
    await rm(join(project.root, "gone.test.ts"));
    await project.git("add", "--force", notes);
  });
  await openItem(page, await open(project), project, id);
  const folded = { [notes]: "The tracker's own", "ends.txt": "Only line ends changed", "gone.test.ts": "Deleted" };
  for (const [path, label] of Object.entries(folded)) {
    await expect(region(page, path).getByRole("button", { name: label, expanded: false })).toBeVisible();
  }
  await expect(heading(page, "run.sh")).toContainText("Only the mode changed: now executable");
  await expect(heading(page, "data.bin")).toContainText("Binary, 2 KB");
  const names = (path: string) =>
    region(page, path)
      .locator("[data-name]")
      .evaluateAll((all) => all.map((one) => one.getAttribute("data-name")));
  await expect.poll(() => names("trick.c")).toEqual(["U+202E", "U+0430"]);
  expect(await names("last.txt")).toEqual(["no line end"]);
  await expect(page.getByRole("list", { name: "Worth a look" })).toContainText(/Tests removedgone.test.ts.*trick.c/);
  await page.keyboard.press("w");
  await expect(heading(page, "space.py")).toContainText("Only whitespace changed");
});

test("a submodule shows the commit that it points to", async ({ page, project, open }) => {
  const inner = project.as("agent", { cwd: join(project.root, "inner") });
  const id = await submitWork(project, {}, { "inner/a.txt": "a\n" }, async () => {
    await inner.git("init", "--quiet");
    await inner.commit("Inside");
  });
  await openItem(page, await open(project), project, id);
  await expect(region(page, "inner")).toContainText(new RegExp(`Submodule.*${await inner.git("rev-parse", "HEAD")}`));
});

test("images show before and after, and run no script", async ({ page, project, open }) => {
  const svg = (size: number) =>
    `<svg xmlns="http://www.w3.org/2000/svg" width="${size}" height="${size}" onload="top.document.title='ran'"><script>top.document.title='ran'</script></svg>\n`;
  const gif = Buffer.from("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7", "base64");
  const id = await submitWork(project, { "logo.svg": svg(10) }, { "logo.svg": svg(20), "dot.gif": gif });
  await openItem(page, await open(project), project, id);
  await expect(page.locator("figcaption")).toHaveText(["After, 1 × 1", "Before, 10 × 10", "After, 20 × 20"]);
  await expect(page).toHaveTitle(/td-tower/);
});

test("Markdown can be read rendered", async ({ page, project, open }) => {
  const id = await submitWork(project, {}, { "plan.md": "# The plan\n\n<script>alert(1)</script>\n" });
  await openItem(page, await open(project), project, id);
  await page.getByRole("button", { name: "Read it rendered" }).click();
  await expect(region(page, "plan.md").getByRole("heading", { name: "The plan" })).toBeVisible();
  await expect(region(page, "plan.md")).toContainText("<script>alert(1)</script>");
});

test("without a handoff, the commit messages lead, and no empty section is shown", async ({ page, project, open }) => {
  const id = await submitWork(project, {}, { "a.ts": "x\n" }, () =>
    project.commit(
      "Round down\n\nThe bank refuses fractions of a cent.\n\nCo-Authored-By: agent <agent@example.invalid>",
    ),
  );
  await openItem(page, await open(project), project, id);
  const work = page.getByRole("article", { name: "The work" });
  await expect(work.getByRole("heading", { level: 3 })).toHaveText(["Commit messages"]);
  await expect(work.getByRole("listitem")).toHaveText(["Round downThe bank refuses fractions of a cent."]);
  await expect(work.getByRole("button")).toHaveCount(0);
});
