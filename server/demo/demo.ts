import { mkdir, mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { Checkout } from "./checkout.ts";
import { Crew } from "./crew.ts";
import { SAMPLES, USER_INSTRUCTIONS } from "./samples/index.ts";
import { REVIEWER } from "./script.ts";
import { seed } from "./seed.ts";

/** The mean pause between two actions in one project. */
const PACE_MS = 5000;

/** Sample projects in a scratch folder, with simulated agents. */
export class Demo {
  /** Holds the agents' memory, and stands in for the user's own home. */
  readonly home: string;
  private readonly stopping = new AbortController();
  private readonly projects;
  private readonly crews = new Map<Checkout, Crew>();
  private readonly running: Array<Promise<unknown>> = [];

  private constructor(
    readonly folder: string,
    tracker: readonly string[],
  ) {
    this.home = join(folder, "home");
    const surroundings = { tracker, home: this.home, signal: this.stopping.signal };
    this.projects = SAMPLES.map((sample) => ({
      sample,
      checkout: new Checkout(join(folder, sample.name), surroundings),
    }));
  }

  /** An empty demo, which can be disposed of at any moment from here on. */
  static async create(tracker: readonly string[]): Promise<Demo> {
    return new Demo(await realpath(await mkdtemp(join(tmpdir(), "td-tower-demo-"))), tracker);
  }

  /** Makes the projects and returns their roots. */
  async seed(): Promise<string[]> {
    await mkdir(join(this.home, ".claude"), { recursive: true });
    await writeFile(join(this.home, ".claude/CLAUDE.md"), USER_INSTRUCTIONS);
    const seeding = this.projects.map(async ({ sample, checkout }) => {
      this.crews.set(checkout, new Crew(sample, checkout, await seed(sample, checkout)));
      return checkout.root;
    });
    this.running.push(...seeding);
    return Promise.all(seeding);
  }

  /** Adds what the first screen can do without, then keeps the agents working until `dispose`. */
  play(report: (error: unknown) => void, pace = PACE_MS): void {
    const { signal } = this.stopping;
    // A command can lose a race with the user. The next turn starts from whatever is true then.
    const carryOn = (error: unknown) => signal.aborted || report(error);
    const loops = this.projects.map(async ({ sample, checkout }) => {
      for (const command of sample.commands) await checkout.td(REVIEWER, ...command).catch(carryOn);
      while (!signal.aborted) {
        await this.crews.get(checkout)?.takeTurn().catch(carryOn);
        await setTimeout(pace * (0.5 + Math.random()), undefined, { signal }).catch(carryOn);
      }
    });
    this.running.push(...loops);
  }

  async dispose(): Promise<void> {
    this.stopping.abort();
    await Promise.allSettled(this.running);
    await rm(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
