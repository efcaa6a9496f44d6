import { commit, handoff, log, type Sample, type Step } from "#server/demo/script.ts";
import { parseRemarks } from "#server/timeline/remarks.ts";
import { REJECTION_PREFIX } from "#shared/markers.ts";

const MAX_QUOTE = 200;

const inOneLine = (text: string) =>
  text
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .slice(0, MAX_QUOTE);

/** What an agent does with work that came back. The last log says why, in words that may be the user's. */
export function reworkSteps(sample: Sample, id: string, lastLog: string): Step[] {
  const reason = lastLog.replace(REJECTION_PREFIX, "");
  const { text = reason, remarks = [] } = parseRemarks(reason, true) ?? {};
  const point = inOneLine([text, ...remarks.map(({ text }) => text)].join(" "));
  const test = sample.rework(id, point);
  // Like a real one, it passes over the last of several remarks.
  const answered = remarks.length > 2 ? remarks.slice(0, -1) : remarks;
  const replies = answered.map(
    ({ number }) => `#${number} Agreed. There is a pending test for it in \`${test.path}\`.`,
  );
  return [
    log(`Picking this up again. The review said: ${point}`),
    commit("Note the review's point as a pending test", test),
    ...(replies.length > 0 ? [{ kind: "comment" as const, text: replies.join("\n") }] : []),
    handoff({ done: [`Added a pending test for: ${point}`], remaining: ["Make it pass, if it says what you meant"] }),
  ];
}
