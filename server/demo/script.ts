import type { Handoff, Issue } from "#shared/td.ts";
import type { Status } from "#shared/vocabulary.ts";

/** The terms in which the sample projects are written. */

/** Puts `text` where `replaces` stands, or else at the end of the file, which it creates if need be. */
export interface Edit {
  path: string;
  text: string;
  replaces?: string;
}

type HandoffLists = Partial<Pick<Handoff, "done" | "remaining" | "decisions" | "uncertain">>;

export type Step =
  | { kind: "log"; type: "progress" | "decision" | "hypothesis" | "tried" | "result" | "blocker"; message: string }
  | { kind: "commit"; message: string; edits: Edit[] }
  | { kind: "handoff"; lists: HandoffLists }
  | { kind: "comment"; text: string }
  | { kind: "new-context" };

/** What an agent does with the code of a `commit` step. With no habit it commits on main, and names no issue. */
export type Habit =
  /** Puts the id in the subject, and in the past linked its files. */
  | "tidy"
  | "logs-hash"
  /** Submits first. The commit then takes in what the agent left lying for other issues too. */
  | "commits-late"
  /** Not until the issue is closed. */
  | "never-commits"
  /** On a branch of its own, which is merged when the issue is closed. */
  | "worktree";

/** What happened to an issue before the demo began. */
interface Past {
  agent: string;
  status: Status;
  minutesAgo: number;
  /** An earlier round, and why the reviewer sent it back. */
  rejected?: { steps: Step[]; reason: string };
  steps: Step[];
}

export interface Story
  extends Partial<
    Pick<
      Issue,
      "id" | "type" | "priority" | "points" | "labels" | "sprint" | "description" | "acceptance" | "parent_id"
    >
  > {
  title: string;
  ageDays?: number;
  dueInDays?: number;
  deferDays?: number;
  dependsOn?: string[];
  habit?: Habit;
  past?: Past;
  /** What an agent will do while the demo runs, before it asks for review. Agents leave other issues alone. */
  steps?: Step[];
}

export interface Sample {
  name: string;
  /** The agents at work. One that only appears in a story's past has fallen silent, waits, or is gone. */
  agents: string[];
  /** The first commit. */
  files: Record<string, string>;
  /** What Claude Code remembers about the project, by file name. */
  memory: Record<string, { ageDays: number; text: string }>;
  stories: Story[];
  /** Issues that the agents file themselves once the stories run out, over and over. */
  routines: Story[];
  /** The tracker's commands for what an import cannot carry. The reviewer runs them. */
  commands: string[][];
  /** What an agent writes in answer to a rejection. Each issue has its own file, which no merge can clash on. */
  rework(id: string, reason: string): Edit;
}

export const REVIEWER = "review-agent";
export const MINUTES_PER_DAY = 24 * 60;

const logger =
  (type: Extract<Step, { kind: "log" }>["type"]) =>
  (message: string): Step => ({ kind: "log", type, message });
export const log = logger("progress");
export const decision = logger("decision");
export const hypothesis = logger("hypothesis");
export const tried = logger("tried");
export const result = logger("result");
export const blocker = logger("blocker");
export const commit = (message: string, ...edits: Edit[]): Step => ({ kind: "commit", message, edits });
export const handoff = (lists: HandoffLists): Step => ({ kind: "handoff", lists });
export const newContext: Step = { kind: "new-context" };

export const add = (path: string, text: string): Edit => ({ path, text });
export const change = (path: string, replaces: string, text: string): Edit => ({ path, text, replaces });

/** Gives the stories these habits in turn. */
export const withHabits = (habits: Array<Habit | undefined>, stories: Story[]): Story[] =>
  stories.map((story, index) => ({ ...story, habit: habits[index % habits.length] }));

export const checklist = (...items: string[]) => items.map((item) => `- [ ] ${item}`).join("\n");

/** One line of a project's history: opened and closed so many days ago, with what was done and the files it added. */
export type Shipped = [opened: number, closed: number, type: string, title: string, summary: string, ...edits: Edit[]];

export function shipped(agent: string, fields: Partial<Story>, rows: Shipped[]): Story[] {
  return rows.map(([ageDays, closed, type, title, summary, ...edits]) => {
    const steps =
      edits.length > 0 ? [log(summary), commit(title, ...edits), handoff({ done: [summary] })] : [log(summary)];
    const points = type === "feature" ? 5 : 2;
    const past: Past = { agent, status: "closed", minutesAgo: closed * MINUTES_PER_DAY + title.length * 3, steps };
    return { title, type, points, ageDays, past, ...fields };
  });
}
