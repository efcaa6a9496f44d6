import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "vitest";
import { Checkout } from "#server/demo/checkout.ts";
import { Crew } from "#server/demo/crew.ts";
import { SAMPLES } from "#server/demo/samples/index.ts";
import { ID } from "#server/demo/samples/ledger/ids.ts";
import { ledger } from "#server/demo/samples/ledger/index.ts";
import { add, commit, type Habit, type Sample, type Story } from "#server/demo/script.ts";
import { seed } from "#server/demo/seed.ts";
import { isRunning } from "#shared/node/process.ts";
import type { Diff, ReviewData, Unlanded } from "#shared/review.ts";
import { type Dashboard, startDashboard, TD_TOWER } from "#test/support/dashboard.ts";
import { ScratchProject } from "#test/support/project.ts";
import type { Sandbox } from "#test/support/sandbox.ts";
import { readPortFile, Serve } from "#test/support/serve.ts";
import { tracker } from "#test/support/tracker.ts";
import { test } from "#test/support/vitest.ts";
import { review } from "./code-support.ts";

test("--demo shows three projects at work, touches no real one, and leaves nothing behind", async ({
  sandbox,
  project,
}) => {
  const env = { TD_WORK_DIR: project.root, GIT_DIR: join(project.root, ".git"), TZ: "America/Los_Angeles" };
  const dashboard = await startDashboard(sandbox, ["--demo"], { cwd: project.root, env });
  const tab = await (await dashboard.connect()).ready();
  expect(tab.events[0]).toMatchObject({ type: "hello", demo: true });
  expect(tab.projects.map((info) => info.tracker)).toEqual([tracker.kind, tracker.kind, tracker.kind]);
  const samples = tab.projects.map(({ root }) => new ScratchProject(sandbox, root, tracker));

  for (const sample of samples) {
    const waiting = tab.items(sample, "rows").filter((row) => row.status === "in_review");
    await tab.until(() => tab.items(sample, "sessions").length > 0);
    const named = tab.items(sample, "sessions").filter((session) => session.name);
    expect(waiting.length).toBeGreaterThan(1);
    for (const { implementer_session } of waiting) {
      expect(named.map((session) => session.id)).toContain(implementer_session);
    }
    await tab.until(() => tab.items(sample, "boards").some((board) => !board.is_builtin));
  }
  // The first thing that an agent does is to clear its context.
  await tab.until(() =>
    samples.some((sample) => tab.items(sample, "sessions").some((session) => session.previous_session_id)),
  );

  // Seeded and later logs must sort together, in a zone behind UTC too.
  const api = `${tab.api(`${tab.projects[0]?.id}`)}/issues/${ID.rounding}`;
  await dashboard.call("POST", `${api}/transitions/approve`, {
    seen: { status: "in_review" },
    reason: "The last word",
  });
  const shown = await samples[0]?.json("show", ID.rounding);
  expect(shown.logs.at(-1).message).toContain("The last word");

  const servers = await Promise.all(samples.map(readPortFile));
  expect(await dashboard.stop()).toBe(0);
  expect(dashboard.output()).toBe(`The td-tower demo is at ${dashboard.link}\n`);
  expect(servers.filter(({ pid }) => isRunning(pid))).toEqual([]);
  expect(await readdir(join(sandbox.path, "tmp"))).toEqual([]);
  expect((await readdir(sandbox.home, { recursive: true })).filter((path) => path.endsWith(".json"))).toEqual([
    expect.stringContaining("secret"),
  ]);
  expect(JSON.parse(await project.td("export")) ?? []).toEqual([]);
  expect(await project.git("rev-list", "--all", "--count")).toBe("1");
});

test("with no project it starts the demo, which takes no folder and clears only what a killed demo left", async ({
  sandbox,
}) => {
  const killed = await startDashboard(sandbox, []);
  expect(killed.output()).toMatch(/no project/);
  const tab = await (await killed.connect()).ready();
  expect(tab.events[0]).toMatchObject({ type: "hello", demo: true });
  const servers = await Promise.all(
    tab.projects.map(({ root }) => readPortFile(new ScratchProject(sandbox, root, tracker))),
  );
  await killed.kill();

  const tmp = join(sandbox.path, "tmp");
  const [left = ""] = await readdir(tmp);
  const owner = JSON.parse(await readFile(join(tmp, left, "owner.json"), "utf8"));
  const bystanders = {
    "td-tower-demo-copied": () => owner,
    "td-tower-demo-elsewhere": (folder: string) => ({ ...owner, folder, host: `not-${owner.host}` }),
    "td-tower-demo-running": (folder: string) => ({ ...owner, folder, pid: process.pid }),
    "td-tower-demo-unmarked": () => ({}),
  };
  for (const [name, ownerOf] of Object.entries(bystanders)) {
    await mkdir(join(tmp, name));
    await writeFile(join(tmp, name, "owner.json"), JSON.stringify(ownerOf(join(tmp, name))));
  }
  const next = await startDashboard(sandbox, ["--demo"]);
  expect(await next.stop()).toBe(0);
  expect((await readdir(tmp)).sort()).toEqual(Object.keys(bystanders));
  await expect.poll(() => servers.filter(({ pid }) => isRunning(pid))).toEqual([]);

  expect(await sandbox.run([...TD_TOWER, "--demo", "."])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("--demo"),
  });
});

/** One sample project, whose agents act only when told to. */
async function staged(sandbox: Sandbox, sample: Sample) {
  const project = new ScratchProject(sandbox, join(sandbox.path, sample.name), tracker);
  const checkout = new Checkout(project.root, {
    tracker: tracker.command,
    home: sandbox.home,
    signal: new AbortController().signal,
  });
  const crew = new Crew(sample, checkout, await seed(sample, checkout));
  const turns = async (count: number) => {
    for (let turn = 0; turn < count; turn++) await crew.takeTurn();
  };
  return { project, checkout, turns };
}

test("agents reply to the remarks of a rejection", async ({ sandbox }) => {
  const { project, turns } = await staged(sandbox, ledger);
  await project.as("reviewer").td("reject", ID.rounding, "--reason", "1. src/a.ts:1 Why?\n2. src/a.ts:2 And this?");
  await turns(6);
  const { dashboard, issue } = await review(project);
  expect(await dashboard.call("GET", issue(ID.rounding))).toMatchObject({
    issue: { status: "in_review" },
    threads: [{ replied: true }, { replied: true }],
  });
});

test("agents rework a rejection first, and let go of what the user takes away", async ({ sandbox }) => {
  const { project, turns } = await staged(sandbox, ledger);
  const user = await Serve.start(project);
  const before = await user.detail(ID.rounding);
  await user.move(ID.rounding, "reject", { reason: 'Rejected: --zero parts?\n@see "$(this)"' });
  await turns(5);
  const after = await user.detail(ID.rounding);
  expect(after.issue).toMatchObject({ status: "in_review", implementer_session: before.issue.implementer_session });
  expect(after.latest_handoff?.done).toEqual([expect.stringContaining('--zero parts? @see "$(this)"')]);
  expect(await project.git("show", "HEAD")).toMatch(new RegExp(`${ID.rounding}.*--zero parts`, "s"));

  await user.send("DELETE", `/issues/${ID.creditNotes}`);
  await user.move(ID.retries, "block");
  await user.move(ID.retries, "unblock");
  await user.move(ID.retries, "start");
  await user.move(ID.taxRates, "unblock");
  const taken = () => Promise.all([user.detail(ID.creditNotes), user.detail(ID.retries)]);
  const left = await taken();
  await turns(3);
  expect(await taken()).toEqual(left);
  expect((await user.issue(ID.taxRates)).status).toBe("in_progress");
});

const HABITS: Array<Habit | undefined> = [undefined, "tidy", "logs-hash", "commits-late", "never-commits", "worktree"];

test.for(HABITS)("with the habit %s, a routine leaves nothing in the backlog or in git", async (habit, { sandbox }) => {
  const routine = { title: "Do the same thing once more", habit, steps: [commit("Do it", add("done.txt", "Done\n"))] };
  const stories = [{ title: "Left alone by the agents", ageDays: 1 }];
  const { project, turns } = await staged(sandbox, {
    ...ledger,
    agents: ["worker"],
    stories,
    routines: [routine],
  });
  const user = await Serve.start(project);
  const state = async () => [
    await project.git("rev-parse", "HEAD^{tree}"),
    await project.git("status", "--porcelain"),
    await project.git("branch", "--format=%(refname)"),
    await readdir(sandbox.path),
  ];
  async function playUntil(query: string): Promise<string> {
    for (let turn = 0; turn < 8; turn++) {
      await turns(1);
      const [id] = await user.query(query);
      if (id) return id;
    }
    throw new Error(`The agents never came to ${query}`);
  }
  const refiled = 'is(open) AND title ~ "once more"';
  const before = await state();

  const first = await playUntil("is(in_review)");
  await user.move(first, "reject", { reason: "Not yet" });
  await playUntil("is(in_review)");
  expect(await state()).not.toEqual(before);
  await user.move(first, "approve");
  const second = await playUntil(refiled);
  expect(await user.query("once more")).toEqual([second]);
  expect(await state()).toEqual(before);

  await turns(2);
  await user.send("DELETE", `/issues/${second}`);
  await playUntil(refiled);
  expect(await state()).toEqual(before);
});

const filesOf = ({ past, steps = [] }: Story) =>
  [...(past?.rejected?.steps ?? []), ...(past?.steps ?? []), ...steps].flatMap((step) =>
    step.kind === "commit" ? step.edits.map(({ path }) => path) : [],
  );

/** Nobody saw their files before the one commit took them in, so each shows both, with a warning. */
const SHARING = ["Keep daily, weekly and monthly snapshots", "Print sizes in KiB, MiB and GiB"];

/** The reviews of a project's submitted and closed issues, each of which must show its story's files and no others. */
async function checkedReviews(dashboard: Dashboard, api: string, project: ScratchProject, sample: Sample) {
  const issues: Array<{ id: string; title: string; status: string }> = await project.json("list", "--all", "--limit=0");
  const reviews = [];
  for (const { id, title, status } of issues) {
    if (!["in_review", "closed"].includes(status)) continue;
    const titles = SHARING.includes(title) ? SHARING : [title];
    const stories = [...sample.stories, ...sample.routines].filter((story) => titles.includes(story.title));
    const { work }: ReviewData = await dashboard.call("GET", `${api}/issues/${id}/review`);
    const { files }: Diff = await dashboard.call("GET", `${api}/issues/${id}/diff?version=${work.version}`);
    expect
      .soft(new Set(files.map(({ path }) => path)), `${title}: ${work.reason} ${work.doubts}`)
      .toEqual(new Set(stories.flatMap(filesOf)));
    reviews.push({ ...work, status });
  }
  return reviews;
}

test("the first inbox has every kind of untidy work, and each review shows its story's files", async ({ sandbox }) => {
  const [waiting, unlanded] = [[] as Array<ReviewData["work"]>, [] as Unlanded[]];
  for (const sample of SAMPLES) {
    const { project } = await staged(sandbox, sample);
    const watched = await review(project);
    const reviews = await checkedReviews(watched.dashboard, watched.api, project, sample);
    waiting.push(...reviews.filter(({ status }) => status === "in_review"));
    unlanded.push(...(await watched.unlanded()));
    await watched.dashboard.stop();
  }
  for (const kind of [
    { reason: expect.stringContaining("its own branch"), checkout: expect.stringContaining("backup-cli-td-") },
    { uncommitted: ["src/map/tile-cache.ts"] },
    { reason: expect.stringContaining("after its submission"), size: expect.objectContaining({ additions: 4 }) },
    { reason: expect.stringContaining("by hash") },
    { rejected: expect.stringContaining("..") },
    { doubts: [expect.stringContaining("may also hold")], leading: ["backup/sizes.py"] },
  ])
    expect(waiting).toContainEqual(expect.objectContaining(kind));
  expect(unlanded).toMatchObject([{ id: ID.rateLimit, state: "unmerged", dependents: [ID.replay] }]);
});

async function nextSecond(): Promise<void> {
  const next = Math.ceil(Date.now() / 1000) * 1000;
  await expect.poll(Date.now).toBeGreaterThan(next);
}

test.for(SAMPLES)("in $name, reviews keep to their stories in live play", async (sample, { sandbox }) => {
  const { project, checkout, turns } = await staged(sandbox, sample);
  const { dashboard, api, seen } = await review(project);
  // These turns have no pause between them, in which td-tower would look at the files.
  const td = checkout.td.bind(checkout);
  checkout.td = (agent, command = "", ...args) =>
    ["start", "review"].includes(command)
      ? seen(project.as(agent), command, `${args[0]}`).then(() => "")
      : td(agent, command, ...args);
  // Nor would git, which counts in seconds, tell a commit from the turns around it.
  const save = checkout.commit.bind(checkout);
  checkout.commit = (...args) =>
    nextSecond()
      .then(() => save(...args))
      .then(nextSecond);

  await turns(25);
  await checkedReviews(dashboard, api, project, sample);
  const all = (await project.git("log", "--all", "--format=%s")).split("\n");
  expect(all.filter((subject) => subject.includes("td-")).length / all.length).toBeLessThanOrEqual(1 / 3);
});
