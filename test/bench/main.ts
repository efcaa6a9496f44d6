import { cpus } from "node:os";
import { resolve } from "node:path";
import { chromium } from "@playwright/test";
import { Option, program } from "commander";
import { chromiumOptions } from "#test/support/chromium.ts";
import { Sandbox } from "#test/support/sandbox.ts";
import { findTd, tdLite } from "#test/support/tracker.ts";
import { backlog } from "./backlog.ts";
import { findingCode } from "./code.ts";
import { features } from "./features.ts";
import { costToAgents, manyProjects, scriptKilobytes } from "./footprint.ts";
import { frameRates } from "./frames.ts";
import { headline } from "./headline.ts";
import { Projects } from "./projects.ts";
import { Results } from "./results.ts";
import { openingReviews, scrollingReview } from "./review.ts";
import { peer, tower } from "./subjects.ts";
import { trackerAlone } from "./trackers.ts";

const PARTS = ["headline", "features", "code", "review", "frames", "agents", "projects", "trackers"] as const;
type Part = (typeof PARTS)[number];

const REPOSITORIES = [
  { commits: 2000, files: 1000, worktrees: 10 },
  { commits: 100_000, files: 5000, worktrees: 30 },
];

const flags = program
  .name("npm run bench --")
  .description("Measures td-tower in Chromium, on td where it is installed and on td-lite. Needs Linux.")
  .option("--peer <path>", "a td-gui executable to measure in the same run")
  .option("--crit <path>", "a crit executable to open the same reviews in")
  .option("--backlog <dir...>", "td projects on copies of which the features are timed too")
  .addOption(new Option("--only <part...>", "run only these parts").choices(PARTS).default(PARTS))
  .addOption(new Option("--tracker <kind>", "measure only on this one").choices(["td", "td-lite"]))
  .option("--sizes <issues...>", "the seeded projects' sizes", ["1000", "10000"])
  .option("--seed <number>", "makes other backlogs", "1")
  .option("--write", "put the figures into the tables of README.md and docs/performance.md")
  .parse()
  .opts<{
    peer?: string;
    crit?: string;
    backlog?: string[];
    only: Part[];
    tracker?: string;
    sizes: string[];
    seed: string;
    write?: true;
  }>();

const fromShell = (path: string) => resolve(process.env.INIT_CWD ?? ".", path);
const td = findTd();
if (!td && (flags.peer || flags.backlog || flags.tracker === "td")) program.error("That needs td on PATH.");
const trackers = [td ?? [], tdLite].flat().filter(({ kind }) => kind === (flags.tracker ?? kind));
const sizes = flags.sizes.map(Number);
const largest = Math.max(...sizes);
const count = (size: number) => size.toLocaleString("en");

const sandbox = await Sandbox.create(td ?? tdLite);
const { args = [], ...options } = chromiumOptions();
// crit's page asks another site for fonts, which would time the network.
const ONLY_LOCAL = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost";
const browser = await chromium.launch({ ...options, args: [...args, ONLY_LOCAL], handleSIGINT: false });
const projects = new Projects(sandbox, Number(flags.seed));
const results = new Results();
const onEach = trackers.flatMap((tracker) => sizes.map((size) => ({ tracker, size })));
const columnOf = ({ tracker, size }: (typeof onEach)[number]) => `${tracker.kind}, ${count(size)}`;

const run: Record<Part, () => Promise<void>> = {
  async headline() {
    const subjects = [...(td && flags.peer ? [peer(fromShell(flags.peer), td)] : []), ...trackers.map(tower)];
    for (const size of sizes) {
      const entrants = [];
      for (const subject of subjects) {
        const note = results.column(`${count(size)} issues`, subject.name);
        entrants.push({ subject, project: await projects.seeded(subject.tracker, size), note });
      }
      await headline(browser, entrants, backlog(size, projects.seed), projects.seed);
    }
    results.ratio("td-gui ÷ on td", "td-gui", "on td");
  },
  async features() {
    const table = "Feature (ms)";
    for (const on of onEach) {
      await features(browser, await projects.seeded(on.tracker, on.size), results.column(table, columnOf(on)));
    }
    for (const root of flags.backlog ?? []) {
      if (td) await features(browser, await projects.copyOf(fromShell(root), td), results.column(table, root));
    }
  },
  async code() {
    for (const tracker of trackers) {
      for (const size of REPOSITORIES) {
        const note = results.column("Finding the code (ms)", `${tracker.kind}, ${count(size.commits)} commits`);
        await findingCode(browser, await projects.seeded(tracker, 1000), size, note);
      }
    }
  },
  async review() {
    const crit = flags.crit && fromShell(flags.crit);
    await openingReviews(browser, projects, trackers, crit, (name) =>
      results.column("A review, by its address (ms)", name),
    );
    results.ratio("crit ÷ on td", "crit", "on td");
    for (const tracker of trackers) {
      await scrollingReview(
        browser,
        projects,
        tracker,
        results.column("Frames a second, 2,000 files", `on ${tracker.kind}`),
      );
    }
  },
  async frames() {
    for (const tracker of trackers) {
      const note = results.column(`Frames a second, ${count(largest)} issues`, `on ${tracker.kind}`);
      await frameRates(browser, await projects.seeded(tracker, largest), note);
    }
  },
  async agents() {
    for (const on of onEach) {
      await costToAgents(
        browser,
        await projects.seeded(on.tracker, on.size),
        results.column("Six agents", columnOf(on)),
      );
    }
  },
  async projects() {
    for (const tracker of trackers) {
      const ten = await Promise.all(Array.from({ length: 10 }, () => projects.seeded(tracker, 1000)));
      await manyProjects(browser, ten, results.column("Ten projects of 1,000", `on ${tracker.kind}`));
    }
  },
  async trackers() {
    for (const on of [100, largest].flatMap((size) => trackers.map((tracker) => ({ tracker, size })))) {
      await trackerAlone(
        await projects.seeded(on.tracker, on.size),
        results.column("Tracker alone (ms)", columnOf(on)),
      );
    }
  },
};

const interrupted = new Promise((_, reject) => process.once("SIGINT", () => reject(new Error("Interrupted."))));
try {
  for (const part of flags.only) await Promise.race([run[part](), interrupted]);
  if (flags.write) for (const file of ["README.md", "docs/performance.md"]) results.writeInto(file);
} finally {
  const versions = `Node ${process.versions.node}, Chromium ${browser.version()}`;
  console.log(`\n${cpus().length} × ${cpus()[0]?.model}, ${versions}, seed ${flags.seed}\n`);
  console.log(`${results.toMarkdown()}\n\nThe page's script: ${scriptKilobytes().toFixed(0)} KB gzipped`);
  await browser.close();
  await sandbox.dispose();
}
