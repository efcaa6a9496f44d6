import { commit, handoff, log, type Sample, type Step } from "#server/demo/script.ts";

/** What an agent does with work that came back, whatever the user wrote. */
export function reworkSteps(sample: Sample, id: string, reason: string): Step[] {
  const point =
    reason
      .replace(/[\s\p{Cc}]+/gu, " ")
      .trim()
      .slice(0, 200) || "sent back without a reason";
  return [
    log(`Reworking after review: ${point}`),
    commit("Cover the point raised in review", sample.rework(id, point)),
    handoff({
      done: [`Added a test for the review's point: ${point}`],
      remaining: ["Nothing, if that test says what you meant"],
    }),
  ];
}
