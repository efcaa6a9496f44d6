import type { Page, Route } from "@playwright/test";
import { expect, keyOf, openPanel, projectStates, test } from "#test/support/browser.ts";
import { startDashboard } from "#test/support/dashboard.ts";
import { type Fault, FaultProxy } from "#test/support/proxy.ts";
import { WRITES } from "./write-table.ts";

const TD_WRITE = /^(POST|PUT|PATCH|DELETE) /;
const FAILURE = /Nothing was|not changed|not saved|not known|did not answer/;

interface Links {
  page: Page;
  proxy: FaultProxy;
  restart: () => Promise<void>;
  hasTwoSteps: boolean;
}

function atLastStep({ proxy, hasTwoSteps }: Links, fault: Fault): void {
  if (hasTwoSteps) proxy.inject(TD_WRITE, { delay: async () => {} });
  proxy.inject(TD_WRITE, fault);
}

/** Cuts the page's next write to td-tower, after doing `first` with it. */
function cutNextWrite(page: Page, first?: (route: Route) => Promise<unknown>): Promise<unknown> {
  let isCut = false;
  return page.route(/\/api\/projects/, async (route) => {
    if (isCut || route.request().method() === "GET") return route.fallback();
    isCut = true;
    await first?.(route);
    await route.abort().catch(() => {});
  });
}

type Faults = Array<[name: string, outcome: "saved" | "not saved" | "half", inject: (links: Links) => unknown]>;

const FAULTS: Faults = [
  ["the request is cut", "not saved", ({ page }) => cutNextWrite(page)],
  ["the reply is cut", "saved", ({ page }) => cutNextWrite(page, (route) => route.fetch())],
  ["td refuses the second step", "half", (links) => atLastStep(links, { status: 409, message: "Not now" })],
];

/** Each waits for a restart or a new connection, so `npm run test:faults` plays these. */
const SLOW_FAULTS: Faults = [
  ["td-tower restarts before it", "not saved", ({ page, restart }) => cutNextWrite(page, restart)],
  ["td-tower restarts after it", "saved", (links) => cutNextWrite(links.page, (r) => r.fetch().then(links.restart))],
];
const SLOW_TD_FAULTS: Faults = [
  ["the request to td is cut", "not saved", ({ proxy }) => proxy.inject(TD_WRITE, "lose request")],
  ["td's reply is cut", "saved", (links) => atLastStep(links, "lose reply")],
];

async function allAreLive(page: Page): Promise<void> {
  await expect(projectStates(page, "live").first()).toBeVisible();
  await expect(page.locator("nav[aria-label=Projects] [role=img]:not([aria-label=live])")).toHaveCount(0);
}

for (const [name, { issue, at, act, inTd, says, half, isOwn }] of Object.entries(WRITES)) {
  test(`the page reports ${name} as td holds it, wherever it is cut off`, async ({ page, project, open }) => {
    const slow = process.env.ALL_FAULTS ? [...(isOwn ? [] : SLOW_TD_FAULTS), ...SLOW_FAULTS] : [];
    const faults = [...FAULTS, ...slow].filter(([, outcome]) => outcome !== "half" || half);
    const ids = await project.seed([...faults.map(() => ({ ...issue })), {}]);
    const proxy = await FaultProxy.start(project);
    let dashboard = await open(project);
    const key = (await keyOf(dashboard, project)).slice(0, -1);
    async function restart() {
      await dashboard.stop();
      dashboard = await startDashboard(project.sandbox, [], { port: dashboard.port });
    }

    for (const [index, [fault, outcome, inject]] of faults.entries()) {
      await test.step(fault, async () => {
        const [id = "", other = ""] = [ids[index], ids.at(-1)];
        const subject = { page, project, dashboard, serve: proxy.serve, key, id, other };
        await page.goto(dashboard.origin + ((await at?.(subject)) ?? `/?issue=${key}/${subject.id}`));
        await allAreLive(page);
        await inject({ page, proxy, restart, hasTwoSteps: half !== undefined });
        const answered = page.waitForResponse((reply) => reply.request().method() !== "GET" && reply.status() !== 502);
        await act(subject);
        await answered;
        if (outcome === "half") return expect(page.getByText(half ?? "")).toBeVisible();
        if (outcome === "saved") {
          await says(subject);
          await allAreLive(page);
          await expect(page.getByText(FAILURE)).toHaveCount(0);
        } else await expect(page.getByText(/Nothing was saved/)).toBeVisible();
        expect(await inTd({ ...subject, dashboard })).toBe(Number(outcome === "saved"));
      });
    }
  });
}

test("a write in doubt is not shown as saved, and its text goes once a later page finds it in td", async ({
  page,
  project,
  open,
}) => {
  const [id = ""] = await project.seed([{ status: "in_review", implementer_session: "ses_5eed00" }]);
  const dashboard = await open(project);
  const panel = await openPanel(page, id);
  const reason = panel.getByRole("textbox", { name: "Reason" });
  await cutNextWrite(page, (route) => route.fetch().then(() => dashboard.stop()));
  await reason.fill("No tests");
  await panel.getByRole("button", { name: "Reject" }).click();
  await expect(page.getByText(`It is not known yet whether your change to ${id} was saved`)).toBeVisible();
  await expect(reason).toHaveValue("No tests");

  const address = page.url();
  await page.goto("about:blank");
  await project.td("start", id);
  await project.td("review", id);
  await startDashboard(project.sandbox, [], { port: dashboard.port });
  await page.goto(address);
  await expect(reason).toHaveValue("");
});

test("an undo that fails stays on the stack, and word of it goes once it succeeds", async ({ page, project, open }) => {
  const [id = ""] = await project.seed([{}]);
  const dashboard = await open(project);
  await openPanel(page, id);
  const priority = async () => (await project.json("show", id)).priority;
  for (const digit of ["1", "0"]) await page.keyboard.press(digit);
  await expect(page.getByRole("button", { name: "Undo" })).toHaveCount(2);

  await dashboard.stop();
  await expect(page.getByText(/^Offline/)).toBeVisible();
  await page.keyboard.press("u");
  await expect(page.getByText(/Nothing was saved/)).toBeVisible();
  await startDashboard(project.sandbox, [], { port: dashboard.port });
  await expect(projectStates(page, "live")).toHaveCount(1);
  await page.keyboard.press("u");
  await expect.poll(priority).toBe("P1");
  await expect(page.getByText(/Restored the priority/)).toBeVisible();
  await expect(page.getByText(/Nothing was saved/)).toBeHidden();
  await page.keyboard.press("u");
  await expect.poll(priority).toBe("P2");
});

test("a verdict that fails after the user has moved on is still reported", async ({ page, project, open }) => {
  const [id = ""] = await project.seed([{ status: "in_review", implementer_session: "ses_5eed00" }]);
  await open(project);
  const panel = await openPanel(page, id);
  await cutNextWrite(page, () => panel.getByRole("button", { name: "Close panel" }).click());
  await panel.getByRole("button", { name: "Approve" }).click();
  await expect(page.getByText(`${id}: Nothing was saved`)).toBeVisible();
});
