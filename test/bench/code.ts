import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Browser } from "@playwright/test";
import type { ScratchProject } from "#test/support/project.ts";
import type { Note } from "./results.ts";
import { afterClick, medianOf, newTab, paintedAt, timed } from "./stopwatch.ts";
import { startTower } from "./subjects.ts";

interface RepositorySize {
  commits: number;
  files: number;
  worktrees: number;
}

const SAMPLES = 5;
const MINUTES_APART = 20;
const INBOX_ENTRIES = "ul[aria-label=Inbox] a";

const pathOf = (file: number) => `src/part${file % 50}/file${file}.ts`;
const timeOf = (commit: number, { commits }: RepositorySize) =>
  Date.now() - (commits - commit + 3) * MINUTES_APART * 60_000;

/** The first commit has all the files, and each later one changes one. */
async function importHistory(project: ScratchProject, size: RepositorySize): Promise<void> {
  const data = (text: string) => `data ${text.length}\n${text}\n`;
  const stream = Array.from({ length: size.commits }, (_, commit) => {
    const files = commit === 0 ? Array.from({ length: size.files }, (_, file) => file) : [(commit * 7919) % size.files];
    const head = `commit refs/heads/main\ncommitter test <test@example.invalid> ${Math.floor(timeOf(commit, size) / 1000)} +0000\n`;
    const changes = files.map(
      (file) => `M 100644 inline ${pathOf(file)}\n${data(`export const version = ${commit};\n`)}`,
    );
    return (
      head +
      data(`Change ${commit}`) +
      (commit === 0 ? `M 100644 inline .gitignore\n${data(project.tracker.folder)}` : "") +
      changes.join("")
    );
  });
  await project.sandbox.run(["git", "fast-import", "--force", "--quiet"], {
    cwd: project.root,
    input: stream.join(""),
  });
  await project.git("reset", "--quiet", "--hard");
}

/** Two commits without the id, and a file that is not committed. */
async function work(agent: ScratchProject, name: string): Promise<string> {
  const lines = Array.from({ length: 100 }, (_, line) => `export const value${line} = compute(${line}, "${name}");\n`);
  const files = (from: number) =>
    Object.fromEntries([0, 1, 2].map((file) => [`${name}/${from + file}.ts`, lines.join("")]));
  const id = await agent.create(`The work called ${name}`, "--priority", "P0");
  await agent.td("start", id);
  for (const from of [0, 3]) await agent.commit("wip", files(from));
  await agent.write(files(6));
  await agent.td("review", id);
  return id;
}

/** Each sample is of an issue whose code td-tower has not looked for yet, and follows a commit, as it would in use. */
export async function findingCode(
  browser: Browser,
  project: ScratchProject,
  size: RepositorySize,
  note: Note,
): Promise<void> {
  await importHistory(project, size);
  const ids: string[] = [];
  for (let index = 0; index < size.worktrees; index++) {
    const cwd = join(project.root, `../${project.name}-${index}`);
    await project.git("worktree", "add", "--quiet", "-b", `topic-${index}`, cwd);
    ids.push(await work(project.as(`agent-${index}`, { cwd }), `topic${index}`));
  }
  const old = Array.from({ length: SAMPLES }, (_, index) => {
    const at = (offset: number) =>
      new Date(timeOf(Math.floor((size.commits * (index + 1)) / 10), size) + offset).toISOString();
    const logs = [
      { message: "Started work", timestamp: at(-60_000) },
      { message: "Closed", timestamp: at(60_000) },
    ];
    return { status: "closed", created_at: at(-120_000), updated_at: at(60_000), closed_at: at(60_000), logs };
  });
  const oldIds = await project.seed(old);

  const dashboard = await startTower([project]);
  const api = (await (await dashboard.connect()).ready()).api(project);
  const throughApi = (of: string[]) =>
    medianOf(SAMPLES, async (sample) => {
      await project.commit("Something else");
      return timed(async () => {
        const { work } = await dashboard.call("GET", `${api}/issues/${of[sample]}/review`);
        await dashboard.call("GET", `${api}/issues/${of[sample]}/diff?version=${work.version}`);
      });
    });
  note("Through the API", await throughApi(ids));
  note("The same, for an issue from the older half of the history", await throughApi(oldIds));

  const page = await newTab(browser, { selector: INBOX_ENTRIES });
  await page.goto(`${dashboard.origin}/inbox#key=${dashboard.secret}`);
  await paintedAt(page);
  const inPage = await medianOf(SAMPLES, async (sample) => {
    await page.goto(`${dashboard.origin}/inbox`);
    await paintedAt(page);
    await sleep(1000);
    await project.commit("Something else");
    const entry = `${INBOX_ENTRIES}[href$="${ids[SAMPLES + sample]}"]`;
    const delay = await afterClick(page, { texts: ["value0"] }, entry);
    const { first, whole } = await paintedAt(page);
    return delay - (whole - first);
  });
  note("Click in the Inbox → first lines painted", inPage);
  await page.close();
  await dashboard.stop();
}
