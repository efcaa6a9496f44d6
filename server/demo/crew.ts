import { z } from "zod";
import { type Issue, issueSchema } from "#shared/td.ts";
import type { Agent } from "./agent.ts";
import type { Checkout } from "./checkout.ts";
import { revertEdit } from "./edits.ts";
import { idOf } from "./past.ts";
import { reworkSteps } from "./samples/rework.ts";
import { REVIEWER, type Sample, type Step, type Story } from "./script.ts";
import type { Seeded } from "./seed.ts";
import { Work } from "./work.ts";

/** Beyond this many fresh submissions, the reviewer approves the oldest, so that the inbox stays short. */
const MAX_FRESH_REVIEWS = 2;

const issuesSchema = z.array(issueSchema);
const logsSchema = z.object({ logs: z.array(z.object({ message: z.string() })).nullish() });

interface Job {
  story: Story;
  /** A routine has none until it is filed. */
  id?: string;
  agent?: Agent;
  /** None for what was closed before the demo began: if that is not merged, it is left to the user. */
  work?: Work;
  /** The steps that remain, while its agent holds the issue. */
  todo?: Step[];
  /** Set once it has been submitted. What the user has been asked about, or has sent back, is left to the user. */
  judge?: "reviewer" | "user";
}

/** One project's agents. Each turn begins with what the tracker says now, since the user may have changed anything. */
export class Crew {
  private readonly workers: Agent[];
  private jobs: Job[];
  private issues = new Map<string | undefined, Issue>();
  private turns = 0;

  constructor(
    private readonly sample: Sample,
    private readonly checkout: Checkout,
    { agents, uncommitted }: Seeded,
  ) {
    this.workers = sample.agents.flatMap((name) => agents.get(name) ?? []);
    const seeded = sample.stories.map((story): Job => {
      const { status, agent: name } = story.past ?? {};
      const agent = this.workers.find((worker) => worker.name === name);
      const judge = status === "in_review" || status === "closed" ? "user" : undefined;
      const id = idOf(story);
      const drafts = uncommitted.filter((draft) => draft.story === story);
      return {
        story,
        id,
        work: status === "closed" ? undefined : new Work(id, story.habit, checkout, drafts),
        agent,
        judge,
        todo: agent && status === "in_progress" ? story.steps : undefined,
      };
    });
    this.jobs = [...seeded, ...sample.routines.map((story) => ({ story }))];
  }

  /** Does one thing that can be seen. */
  async takeTurn(): Promise<void> {
    const next = this.workers[this.turns++ % this.workers.length];
    if (!next) return;
    const listed = issuesSchema.parse(
      JSON.parse(await this.checkout.td(REVIEWER, "list", "--all", "--limit", "0", "--json")) ?? [],
    );
    this.issues = new Map(listed.map((issue) => [issue.id, issue]));
    for (const job of this.jobs) this.catchUp(job);

    const returned = this.jobs.find((job) => job.judge && this.isFree(job));
    if (returned) return this.rework(returned, returned.agent ?? next);
    const late = this.jobs.find((job) => job.agent === next && job.work?.owesCommit && !job.todo);
    if (late) return late.work?.commit(next, this.freshWorkOf(next));
    const approved = this.jobs.find((job) => job.work?.isLoose && this.isOver(job));
    if (approved) return approved.work?.land(approved.agent ?? next);
    const fresh = this.jobs.filter((job) => job.judge === "reviewer" && this.statusOf(job) === "in_review");
    if (fresh.length > MAX_FRESH_REVIEWS) {
      await this.checkout.td(REVIEWER, "approve", `${fresh[0]?.id}`, "--reason", "Read the diff and ran the tests");
      return;
    }
    // The user is waiting for rework, so it goes first.
    const held =
      this.jobs.find((job) => job.todo && job.judge) ?? this.jobs.find((job) => job.todo && job.agent === next);
    return held ? this.advance(held) : this.pickUp(next);
  }

  private statusOf(job: Job): string | undefined {
    return this.issues.get(job.id)?.status;
  }

  /** Closed or deleted, or a routine that is not filed. */
  private isOver(job: Job): boolean {
    return (this.statusOf(job) ?? "closed") === "closed";
  }

  /** What waits for the user stays as the user found it. */
  private freshWorkOf(agent: Agent): Work[] {
    return this.jobs.flatMap((job) => (job.agent === agent && job.judge === "reviewer" && job.work) || []);
  }

  private isFree(job: Job): boolean {
    const { status, type, defer_until } = this.issues.get(job.id) ?? {};
    const deferred = defer_until && new Date(`${defer_until}T00:00`) > new Date();
    // Submitting an epic would submit all its children.
    return status === "open" && type !== "epic" && !deferred;
  }

  /** Lets go of an issue that the user closed, deleted, blocked, released, claimed or submitted. */
  private catchUp(job: Job): void {
    const { status, implementer_session } = this.issues.get(job.id) ?? {};
    if (status !== "in_progress" || !job.agent?.sessions.includes(implementer_session ?? "")) job.todo = undefined;
    if (status === "in_review") job.judge ??= "user";
  }

  private async begin(job: Job, agent: Agent, todo: Step[]): Promise<void> {
    job.work ??= new Work(`${job.id}`, job.story.habit, this.checkout);
    await job.work.prepare();
    await agent.td("start", `${job.id}`);
    Object.assign(job, { agent, todo });
  }

  private async advance(job: Job): Promise<void> {
    const { id = "", agent, todo: [step, ...rest] = [] } = job;
    if (!agent) return;
    if (step) {
      await (step.kind === "commit" ? job.work?.write(agent, step) : agent.perform(step, id));
      job.todo = rest;
    } else {
      await agent.td("review", id);
      job.todo = undefined;
      job.judge ??= "reviewer";
      // The list is thus in order of submission.
      this.jobs = [...this.jobs.filter((other) => other !== job), job];
    }
  }

  private async rework(job: Job, agent: Agent): Promise<void> {
    const id = `${job.id}`;
    const { logs } = logsSchema.parse(await agent.json("show", id));
    job.judge = "user";
    await this.begin(job, agent, reworkSteps(this.sample, id, logs?.at(-1)?.message ?? ""));
  }

  private async pickUp(agent: Agent): Promise<void> {
    const ready = new Set(issuesSchema.parse((await agent.json("ready")) ?? []).map((issue) => issue.id));
    const job = this.jobs.find((job) => job.story.steps && ready.has(job.id ?? "") && this.isFree(job));
    if (job?.story.steps) return this.begin(job, agent, job.story.steps);
    const over = this.jobs.filter((job) => this.sample.routines.includes(job.story) && this.isOver(job));
    const routine = over.find(({ id }) => !id) ?? over[0];
    if (routine?.id) await this.takeBack(over, agent);
    if (routine) await this.file(routine, agent);
  }

  /** Routines make way for their next issues, so neither the backlog nor the code keeps growing. */
  private async takeBack(jobs: Job[], agent: Agent): Promise<void> {
    for (const job of jobs) if (this.statusOf(job)) await agent.td("delete", `${job.id}`);
    const edits = jobs.flatMap(({ work }) => work?.edits ?? []);
    await this.checkout.edit(edits, revertEdit);
    // Like any revert it names what it undoes, and so is not taken for the work in progress.
    const message = `Take back ${jobs.map(({ id }) => id).join(", ")}, to play them again`;
    await this.checkout.commit(agent.name, { message, edits });
    for (const job of jobs) Object.assign(job, { id: undefined, work: undefined, judge: undefined });
  }

  private async file(job: Job, agent: Agent): Promise<void> {
    const { title, type = "task", priority = "P3", labels = [], description = "", acceptance = "" } = job.story;
    const fields = { type, priority, labels: labels.join(), description, acceptance, points: 2 };
    const created = await agent.json(
      "create",
      title,
      ...Object.entries(fields).map(([name, value]) => `--${name}=${value}`),
    );
    job.id = z.object({ id: z.string() }).parse(created).id;
  }
}
