import { existsSync } from "node:fs";
import type { Agent } from "./agent.ts";
import type { Checkout } from "./checkout.ts";
import { applyEdit } from "./edits.ts";
import { branchOf, commitsAtOnce, type Draft, hashLog, subjectOf, together } from "./habits.ts";
import type { Edit, Habit } from "./script.ts";

/** One issue's code while the demo runs, from its first edit until it is on main. */
export class Work {
  /** All that was written, so that a routine can be taken back. */
  readonly edits: Edit[] = [];
  private readonly place: Checkout;

  constructor(
    private readonly id: string,
    private readonly habit: Habit | undefined,
    private readonly main: Checkout,
    /** What is not committed. */
    private drafts: Draft[] = [],
  ) {
    this.place = habit === "worktree" ? main.worktreeOf(id) : main;
  }

  get isLoose(): boolean {
    return this.drafts.length > 0 || this.hasWorktree;
  }

  get owesCommit(): boolean {
    return this.habit === "commits-late" && this.drafts.length > 0;
  }

  private get hasWorktree(): boolean {
    return this.place !== this.main && existsSync(this.place.root);
  }

  async prepare(): Promise<void> {
    if (existsSync(this.place.root)) return;
    await this.main.git(["worktree", "prune"]);
    await this.main.git(["worktree", "add", "--quiet", "-B", branchOf(this.id), this.place.root]);
  }

  async write(agent: Agent, { message, edits }: Draft): Promise<void> {
    await this.prepare();
    await this.place.edit(edits, applyEdit);
    this.edits.push(...edits);
    if (!commitsAtOnce(this.habit)) {
      this.drafts.push({ message, edits });
      // Two agents share the folder, so nothing else could tell whose files these are.
      await agent.td("log", this.id, `Changed ${[...new Set(edits.map(({ path }) => path))].join(", ")}`);
      return;
    }
    await this.place.commit(agent.name, { message: subjectOf(message, this.id, this.habit), edits });
    if (this.habit === "logs-hash")
      await agent.td("log", this.id, hashLog(await this.place.git(["rev-parse", "HEAD"])));
  }

  /** One commit takes in what the other issues left lying too. */
  async commit(agent: Agent, others: Work[] = []): Promise<void> {
    const all = [...new Set([...others, this])];
    await this.main.commit(agent.name, together(all.flatMap(({ drafts }) => drafts)));
    for (const work of all) work.drafts = [];
  }

  async land(agent: Agent): Promise<void> {
    if (!this.hasWorktree) return this.commit(agent);
    const branch = branchOf(this.id);
    await this.main.git(["worktree", "remove", "--force", this.place.root]);
    // Nobody is there to resolve a conflict.
    await this.main.gitAs(agent.name, ["merge", "--quiet", "--no-ff", "--no-edit", "-X", "theirs", branch]);
    await this.main.git(["branch", "--quiet", "--delete", branch]);
  }
}
