import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { Folder } from "#server/git/git.ts";
import { Dice } from "#test/support/dice.ts";
import type { Sandbox } from "#test/support/sandbox.ts";
import { Checkout } from "./checkout.ts";
import { type Commit, type Issue, type Line, nameOf, type Writer } from "./truth.ts";

/** In the future, since a file's time of last change cannot be set back. */
const BEGINNING = Date.UTC(new Date().getUTCFullYear() + 2, 0, 5, 9);
const SHARED_FILES = ["app.ts", "index.ts"];
/** Every edit of a shared file has a place of its own, well apart from the next, so that merges have no conflicts. */
const PLACES = 40;

/** A repository, its issues, and the truth about every line that is written in it. */
export class History {
  readonly dice: Dice;
  readonly clock = { now: BEGINNING };
  readonly main: Checkout;
  readonly upstream: Checkout;
  readonly folder: Folder;
  /** Whether td-tower is running. */
  readonly isWatched: boolean;
  /** Whether there is anything to pull. */
  isBehind = false;
  readonly issues: Issue[] = [];
  readonly lines: Line[] = [];
  readonly steps: string[] = [];
  private readonly freePlaces = Array.from({ length: PLACES }, (_, place) => place);

  constructor(
    seed: string,
    private readonly sandbox: Sandbox,
  ) {
    this.dice = new Dice(seed);
    this.main = this.checkoutAt("project");
    this.upstream = this.checkoutAt("upstream", "colleague");
    this.folder = { path: this.main.path, env: sandbox.env, objects: join(sandbox.path, "objects") };
    this.isWatched = this.dice.chance(50);
  }

  checkoutAt = (name: string, author?: string) =>
    new Checkout(join(this.sandbox.path, name), this.sandbox, this.clock, author);

  async begin(): Promise<void> {
    await Promise.all([mkdir(this.upstream.path), mkdir(this.folder.objects)]);
    await this.upstream.git("init", "--quiet", "--template=");
    for (const path of SHARED_FILES) {
      const linesAt = (place: number) => ["above", "old", "below"].map((what) => `${path} ${place} ${what}`);
      this.upstream.write(path, this.freePlaces.flatMap(linesAt));
    }
    await this.upstream.git("add", "--all");
    await this.upstream.git("commit", "--message", "Start the project");
    await this.upstream.git("clone", "--template=", ".", this.main.path);
    this.main.stamp();
    this.clock.now += 86_400_000;
    this.say(this.isWatched ? "td-tower is running" : "td-tower is not running");
  }

  say(step: string): void {
    this.steps.push(`${new Date(this.clock.now).toISOString().slice(8, -1).replace("T", " ")}  ${step}`);
  }

  /** Adds or replaces a line, in a file that everybody edits or in the writer's own. Returns the file. */
  edit(writer: Writer, checkout: Checkout, ownFile: string): string {
    const { dice, freePlaces, lines } = this;
    const [place] = dice.chance(40) ? freePlaces.splice(dice.below(freePlaces.length || 1), 1) : [];
    const path = place === undefined ? ownFile : dice.pick(SHARED_FILES);
    const content = checkout.read(path);
    const at = place === undefined ? Math.max(content.length - 1, 0) : content.indexOf(`${path} ${place} old`);
    const added = `line ${lines.length} by ${nameOf(writer)}`;
    const [removed] = content.splice(at, Number(dice.chance(30)), added);
    checkout.write(path, content);

    const written = { writer, path, checkout, time: this.clock.now };
    const undone = lines.find(({ text }) => text === `+${removed}`);
    if (undone) undone.isUndone = true;
    if (removed) lines.push({ ...written, text: `-${removed}`, isUndone: !!undone });
    lines.push({ ...written, text: `+${added}` });
    this.say(`${nameOf(writer)} writes "${added}"${removed ? ` over "${removed}"` : ""} in ${checkout.name}/${path}`);
    return path;
  }

  uncommitted = (checkout: Checkout, writer?: Writer) =>
    this.lines.filter((line) => line.checkout === checkout && !line.commit && (!writer || line.writer === writer));

  /** Commits whole files, whoever else has edited them: the writer's, or all. Returns the hash. */
  async commit(made: Omit<Commit, "time">, options: string[], takesAll = false): Promise<string> {
    const { by, checkout } = made;
    const paths = [...new Set(this.uncommitted(checkout, takesAll ? undefined : by).map(({ path }) => path))];
    await checkout.git("add", "--", ...paths);
    const output = await checkout.git("commit", ...options, "--", ...paths);
    const commit = { ...made, time: this.clock.now };
    for (const line of this.uncommitted(checkout)) if (paths.includes(line.path)) line.commit = commit;
    const hash = /(\w+)\]/.exec(output)?.[1] ?? "";
    this.say(
      `${nameOf(by)} commits ${paths.join(", ")} in ${checkout.name} as ${hash} ${JSON.stringify(options.join(" "))}`,
    );
    return hash;
  }

  /** Runs git as a step of the history. */
  async run(checkout: Checkout, ...args: string[]): Promise<void> {
    this.say(`${checkout.name}$ git ${args.join(" ")}`);
    await checkout.git(...args);
  }
}
