import { createHash } from "node:crypto";
import { DEFAULT_LOGS, PLACEHOLDER_HANDOFF, REJECTION_PREFIX } from "#shared/markers.ts";
import { handoff, log, MINUTES_PER_DAY, REVIEWER, type Step, type Story } from "./script.ts";

export const MINUTES_PER_STEP = 6;

export interface Moment {
  at: Date;
  agent: string;
  step: Step;
}

const minutesAgo = (minutes: number) => new Date(Date.now() - minutes * 60_000);
export const daysAgo = (days: number) => minutesAgo(days * MINUTES_PER_DAY);

export const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");

/** The same in every run. */
export const idOf = (story: Story) => story.id ?? `td-${sha256(story.title).slice(0, 6)}`;

/** A story's past in full and in order, with the lines that the tracker would have written. */
export function momentsOf({ past }: Story): Moment[] {
  if (!past) return [];
  const by = (agent: string, steps: Step[]) => steps.map((step) => ({ agent, step }));
  const round = (steps: Step[], submitted: boolean) => {
    const placeholder = steps.some((step) => step.kind === "handoff") ? [] : [handoff({ done: [PLACEHOLDER_HANDOFF] })];
    return by(past.agent, [
      log(DEFAULT_LOGS.start),
      ...steps,
      ...(submitted ? [...placeholder, log(DEFAULT_LOGS.review)] : []),
    ]);
  };
  const { rejected, status } = past;
  const moments = [
    ...(rejected ? [...round(rejected.steps, true), ...by(REVIEWER, [log(REJECTION_PREFIX + rejected.reason)])] : []),
    ...round(past.steps, status === "in_review" || status === "closed"),
    ...(status === "closed" ? by(REVIEWER, [log(DEFAULT_LOGS.approve)]) : []),
  ];
  return moments.map((moment, index) => ({
    ...moment,
    at: minutesAgo(past.minutesAgo + (moments.length - 1 - index) * MINUTES_PER_STEP),
  }));
}
