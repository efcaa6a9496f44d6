import {
  type Answer,
  type EventKind,
  HANDOFF_PARTS,
  type HandoffForm,
  type HandoffPart,
  type TimelineEvent,
} from "#shared/events.ts";
import { PLACEHOLDER_HANDOFF, SEE_LOGS } from "#shared/markers.ts";
import type { Log } from "#shared/td.ts";

/** The forms of words that td, and td-tower itself, write into td's records. */

/** Matches only what `JSON.parse` takes. For a pattern with the `u` flag. */
export const JSON_STRING = String.raw`"(?:[^"\\\p{Cc}]|[\x7f-\x9f]|\\["\\bfnrt]|\\u[0-9a-f]{4})+"`;

const REASON = "(?:: (?<text>.*))?";
const lines = (...entries: Array<[EventKind, string]>) =>
  entries.map(([kind, form]) => ({ kind, form: new RegExp(`^(?:${form})$`, "s") }));

/** What td logs for a command. With a reason, `start`, `review`, `unstart` and most HTTP calls log only that. */
const COMMAND_LINES = lines(
  ["start", "Started work|Started \\(via [^)]*\\)"],
  ["unstart", "Reverted to open"],
  ["review", "Submitted for review(?: via ws handoff --review)?"],
  ["approve", `Approved(?: \\((?<note>reviewed by .*?)\\))?${REASON}`],
  ["approve", "\\[.*?\\] Approved \\((?<note>(?:SELF-REVIEW|CREATOR EXCEPTION).*?): (?<text>.*)\\)"],
  ["reject", `Rejected${REASON}`],
  ["block", `Blocked${REASON}`],
  ["unblock", `Unblocked${REASON}`],
  ["close", `Closed(?: (?<note>after review) \\S+ \\(by \\S*\\))?${REASON}`],
  ["close", "(?:\\[.*?\\] )?Closed \\((?<note>SELF-CLOSE EXCEPTION|ADMIN): (?<text>.*)\\)"],
  ["reopen", `Reopened${REASON}`],
  ["approval_recorded", `Review recorded \\(approved\\)(?: (?<note>by .*?))?${REASON}`],
  ["changes_requested", `Review recorded \\(changes_requested\\)(?: (?<note>by .*?))?${REASON}`],
);

/** What td logs of its own accord. */
const TRACKER_LINES = lines(
  ["review", "Auto-cascaded to in_review \\(.*\\)|Cascaded review from \\S+"],
  ["close", "Auto-cascaded to closed \\(.*\\)|Cascaded (?:close|approval) from \\S+"],
  ["unblock", "Auto-unblocked \\(.*\\)"],
  ["progress", "Cascaded handoff from \\S+|(?:Deferral|Due date) cleared"],
  ["progress", "(?:Deferred until|Due date set:) [\\d-]+(?: \\(deferred \\d+ times\\))?"],
);

export type Wording = Pick<TimelineEvent, "kind" | "text"> & Partial<Pick<TimelineEvent, "note" | "actor">>;

/** What a log would mean if td wrote it. An agent may have used the same words. */
export function readWording({ message, type }: Pick<Log, "message" | "type">): Wording | undefined {
  for (const { kind, form } of COMMAND_LINES) {
    // A decision that begins with "Rejected: " is about an idea, not the issue.
    const match =
      (kind === "block" ? type === "blocker" : type === "progress" || type === "security") && form.exec(message);
    if (!match) continue;
    const { text = "", note } = match.groups ?? {};
    return { kind, text, ...(note && { note: note.replace(/^[A-Z -]+/, (words) => words.toLowerCase()) }) };
  }
  const line = type === "progress" && TRACKER_LINES.find(({ form }) => form.test(message));
  return line ? { kind: line.kind, text: message, actor: "tracker" } : undefined;
}

/** "None" and its like, which agents write to fill a part of a handoff. */
export const isFiller = (item: string) =>
  /^(none|nothing|na|no(open)?questions)?$/i.test(item.replace(/[^\p{L}\p{N}]+/gu, ""));

export function handoffForm(handoff: Record<HandoffPart, string[]>): HandoffForm {
  const items = HANDOFF_PARTS.flatMap((part) => handoff[part]);
  const isStub = (item: string) => item === PLACEHOLDER_HANDOFF || item === SEE_LOGS || /^Cascaded from /.test(item);
  if (items.every((item) => !item.trim())) return "empty";
  if (items.every(isStub)) return "placeholder";
  return handoff.remaining.includes(SEE_LOGS) ? "assembled" : "written";
}

/** The reasons of a release's two steps. The user's own reason follows the second. */
export const RELEASE_BLOCK = "Not a real blocker: blocked for a moment to release the claim, from td-tower";
export const RELEASE_UNBLOCK = "Released from td-tower: open for anyone to start";

const NOTE = "Note from the human: ";
const ANSWER_HEADING = new RegExp(`(?:^|\\n\\n)(?:((?:> .*\\n)+)\\nAnswer: |${NOTE})`);

/** The text of the comment, reason and description alike. */
export function formatAnswers(answers: Answer[]): string {
  const heading = (question: string) => (question ? `${question.trim().replace(/^/gm, "> ")}\n\nAnswer: ` : NOTE);
  return answers.map(({ question, answer }) => heading(question) + answer.trim()).join("\n\n");
}

/** Empty for any other text. */
export function parseAnswers(text: string): Answer[] {
  const [before, ...parts] = text.replace(/\r\n?|[\u2028\u2029]/g, "\n").split(ANSWER_HEADING);
  const answers: Answer[] = [];
  for (let index = 0; !before && index < parts.length; index += 2) {
    answers.push({ question: (parts[index] ?? "").replace(/^> /gm, "").trim(), answer: parts[index + 1] ?? "" });
  }
  return answers;
}
