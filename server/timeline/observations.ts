import { z } from "zod";
import type { ProjectFiles, StateFile } from "#server/state/project-files.ts";
import { LOG_KINDS, type StatusChange } from "#shared/events.ts";
import { TRANSITIONS } from "#shared/vocabulary.ts";

const MOST = { times: 2000, statusChanges: 5000, events: 500 };
/** The activity list itself covers what a crash loses in this time. */
const SAVE_DELAY = 5000;

const eventSchema = z.object({
  id: z.string(),
  issue: z.string(),
  time: z.number(),
  session: z.string(),
  kind: z.enum(["edit", "delete", "restore", ...LOG_KINDS]),
  text: z.string(),
  status: z.string().optional(),
});
const fileSchema = z.object({
  times: z.array(z.tuple([z.string(), z.number()])),
  statusChanges: z.array(z.tuple([z.string(), z.enum([...TRANSITIONS, "unstart", "release"]).nullable()])),
  events: z.array(eventSchema),
});

export type ObservedEvent = z.infer<typeof eventSchema>;

/** What only td's activity list tells. That holds just 50 entries, so the latest of this is kept across restarts. */
export class Observations {
  /** When exactly a record was written, by its id. */
  readonly times: Map<string, number>;
  /** By a log's id, where its words leave doubt: the status change that wrote it, or null if none did. */
  readonly statusChanges: Map<string, StatusChange | null>;
  /** What no issue's records hold: edits, and the logs of a work session. Oldest first. */
  private events: ObservedEvent[] = [];
  private byIssue = new Map<string, ObservedEvent[]>();
  private readonly file: StateFile<z.infer<typeof fileSchema>>;
  private saving?: NodeJS.Timeout;

  constructor(files: ProjectFiles, signal: AbortSignal) {
    this.file = files.open("activity", fileSchema);
    const stored = this.file.read();
    this.times = new Map(stored?.times);
    this.statusChanges = new Map(stored?.statusChanges);
    for (const event of stored?.events ?? []) this.add(event);
    signal.addEventListener("abort", () => this.saving && this.save());
  }

  get issues(): string[] {
    return [...this.byIssue.keys()];
  }

  eventsOn(issue: string): ObservedEvent[] {
    return this.byIssue.get(issue) ?? [];
  }

  add(event: ObservedEvent): void {
    const known = this.eventsOn(event.issue);
    if (known.some(({ id }) => id === event.id)) return;
    this.byIssue.set(event.issue, [...known, event]);
    this.events.push(event);
  }

  saveSoon(): void {
    this.saving ??= setTimeout(() => this.save(), SAVE_DELAY).unref();
  }

  private save(): void {
    clearTimeout(this.saving);
    this.saving = undefined;
    for (const name of ["times", "statusChanges"] as const) {
      for (const id of [...this[name].keys()].slice(0, -MOST[name])) this[name].delete(id);
    }
    const events = this.events.slice(-MOST.events);
    [this.events, this.byIssue] = [[], new Map()];
    for (const event of events) this.add(event);
    this.file.write({ times: [...this.times], statusChanges: [...this.statusChanges], events });
  }
}
