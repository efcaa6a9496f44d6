import { commit, handoff, log, type Sample, type Step } from "#server/demo/script.ts";
import { REJECTION_PREFIX } from "#shared/markers.ts";

const MAX_QUOTE = 200;

/** What an agent does with work that came back. The last log says why, in words that may be the user's. */
export function reworkSteps(sample: Sample, id: string, lastLog: string): Step[] {
  const point = lastLog
    .replace(REJECTION_PREFIX, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .slice(0, MAX_QUOTE);
  return [
    log(`Picking this up again. The review said: ${point}`),
    commit("Note the review's point as a pending test", sample.rework(id, point)),
    handoff({ done: [`Added a pending test for: ${point}`], remaining: ["Make it pass, if it says what you meant"] }),
  ];
}
