import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Workspace } from "#server/dashboard.ts";
import type { Projects } from "#server/projects/projects.ts";
import type { Binaries } from "#server/td/binary.ts";
import { Failure, messageOf } from "#shared/node/failure.ts";
import type { TrackerKind } from "#shared/vocabulary.ts";
import { Checkout } from "./checkout.ts";
import { Crew } from "./crew.ts";
import { clearAbandoned, makeFolder, removeFolder } from "./folder.ts";
import { SAMPLES, USER_INSTRUCTIONS } from "./samples/index.ts";
import { REVIEWER, type Sample } from "./script.ts";
import { seed } from "./seed.ts";

/** The mean pause between two actions in one project. */
const PACE_MS = 5000;
/** Leaves the machine to the browser while it opens. */
const FIRST_PAUSE_MS = 1500;

const availableTracker = (binaries: Binaries) =>
  binaries.command("td").then<TrackerKind, TrackerKind>(
    () => "td",
    () => "td-lite",
  );

/** Sample projects in a scratch folder, with simulated agents. It can be disposed of at any moment. */
export class Demo {
  private readonly folder = makeFolder();
  private readonly stopping = new AbortController();
  private readonly running: Array<Promise<unknown>> = [];
  private projects: Array<{ sample: Sample; checkout: Checkout; crew: Crew }> = [];

  constructor(private readonly binaries: Binaries) {}

  /** Makes what the first screen shows. */
  async seed(): Promise<Pick<Workspace, "locations" | "samples">> {
    const home = join(this.folder, "home");
    mkdirSync(join(home, ".claude"), { recursive: true });
    writeFileSync(join(home, ".claude/CLAUDE.md"), USER_INSTRUCTIONS);

    const tracker = await availableTracker(this.binaries);
    const surroundings = { tracker: await this.binaries.command(tracker), home, signal: this.stopping.signal };
    this.stopping.signal.throwIfAborted();
    const seeding = SAMPLES.map(async (sample) => {
      const checkout = new Checkout(join(this.folder, sample.name), surroundings);
      return { sample, checkout, crew: new Crew(sample, checkout, await seed(sample, checkout)) };
    });
    this.running.push(...seeding);
    this.projects = await Promise.all(seeding).catch((error) => {
      throw new Failure(
        "internal",
        `The demo needs git and a working ${tracker}, and could not start. ${messageOf(error)}`,
      );
    });
    this.stopping.signal.throwIfAborted();

    const samples = new Map(this.projects.map(({ checkout }) => [checkout.root, checkout.environment]));
    return { samples, locations: Array.from(samples.keys(), (root) => ({ root, tracker })) };
  }

  /** Adds what the first screen can do without, then keeps the agents working. */
  play(warn: (message: string) => void): void {
    const { signal } = this.stopping;
    // A command can lose a race with the user. The next turn starts from whatever is true by then.
    const carryOn = (error: unknown) => signal.aborted || warn(`A simulated agent will try again. ${messageOf(error)}`);
    const pause = (milliseconds: number) => sleep(milliseconds, undefined, { signal }).catch(carryOn);
    const loops = this.projects.map(async ({ sample, checkout, crew }) => {
      await pause(FIRST_PAUSE_MS);
      for (const command of sample.commands) await checkout.td(REVIEWER, ...command).catch(carryOn);
      while (!signal.aborted) {
        await crew.takeTurn().catch(carryOn);
        await pause(PACE_MS * (0.5 + Math.random()));
      }
    });
    this.running.push(...loops);
  }

  /** Clears, in the background, what killed demos left behind. */
  tidy(secret: string, warn: (message: string) => void): void {
    const report = (error: unknown) => warn(`An earlier demo's folder could not be cleared. ${messageOf(error)}`);
    this.running.push(clearAbandoned(secret).catch(report));
  }

  /** Takes the samples off the dashboard, and then off the disk. */
  async withdraw(projects: Projects): Promise<void> {
    this.stopping.abort();
    const isSample = (root: string) => this.projects.some(({ checkout }) => checkout.root === root);
    const shown = projects.all().filter(({ location }) => isSample(location.root));
    await Promise.all(shown.map(({ id }) => projects.remove(id)));
    await this.dispose();
  }

  async dispose(): Promise<void> {
    this.stopping.abort();
    await Promise.allSettled(this.running);
    await removeFolder(this.folder);
  }
}
