import { replyCommand } from "#server/timeline/remarks.ts";
import { itemsIn, type Question, type Timeline } from "#shared/events.ts";
import {
  attemptsIn,
  changesRequested,
  decisionsIn,
  lastRejection,
  recentProgress,
  writtenHandoff,
} from "#shared/history.ts";
import { nonBlankLines } from "#shared/line-ends.ts";
import type { ReviewData, Unlanded } from "#shared/review.ts";
import { shellWord } from "#shared/shell.ts";
import type { Issue } from "#shared/td.ts";
import { openThreads, placeName, saidIn, type Thread } from "#shared/threads.ts";

const MAX_LINES = 150;
/** A paragraph stays whole. What is longer is pasted output. */
const MAX_LINE_LENGTH = 10_000;

export interface ResumeFacts extends ReviewData {
  issue: Issue;
  timeline: Timeline;
  /** The tracker's executable. */
  command: string;
  root: string;
  /** Unclosed issues that this one waits for. */
  waitsFor: Array<{ id: string; title: string }>;
  /** Those that it depends on which are approved, and not merged. */
  unlanded: Unlanded[];
  /** From the project's own notes. */
  failedApproaches: string[];
}

interface Section {
  title: string;
  lines: string[];
  /** Which end stays when there is too much: a text's beginning, a history's end. */
  keep: "first" | "last";
}

const clip = (line: string) => (line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH)}…` : line);
const oneLine = (text: string) => clip(text.trim().replace(/\s+/g, " "));

function text(title: string, content: string): Section {
  return { title, lines: nonBlankLines(content).map(clip), keep: "first" };
}

function list(title: string, items: string[], keep: Section["keep"] = "last"): Section {
  return { title, lines: items.map((item) => `- ${oneLine(item)}`), keep };
}

const inOneLine = (thread: Thread) => `#${thread.number} ${placeName(thread.anchor)}: ${saidIn(thread).join(" → ")}`;

function sectionsOf(facts: ResumeFacts): Section[] {
  const { issue, timeline, waitsFor, files, work, failedApproaches } = facts;
  const { events, questions } = timeline;
  const handoff = writtenHandoff(timeline);
  const lack = timeline.handoff?.form === "empty" ? "The latest handoff is empty." : "No handoff was written.";
  const rejection = lastRejection(events);
  const progress = recentProgress(timeline);
  const attempts = attemptsIn(events).map((attempt) => attempt.map(({ text }) => text).join(" → "));
  const answers = events
    .flatMap(({ kind, answers = [] }) => (kind === "answer" ? answers : []))
    .map(({ question, answer }) => (question ? `${question} Answer: ${answer}` : answer));
  const unanswered = (of: Question["kind"]) =>
    questions.filter(({ kind, lostAnswer }) => kind === of && !lostAnswer).map(({ text }) => text);
  const remaining = handoff ? itemsIn(handoff, "remaining") : [];
  const commits = work.commits.map(({ sha, subject }) => `${sha.slice(0, 8)} ${subject}`);
  return [
    list("Still waits for the user: ask before you go on", unanswered("blocker")),
    text("Task", issue.description),
    text("Acceptance criteria", issue.acceptance),
    text("Changes requested", changesRequested(events)?.text ?? ""),
    text(
      "Last rejection",
      rejection && !rejection.remarks ? rejection.text || "No reason was given." : (rejection?.text ?? ""),
    ),
    list("Open remarks of the review", openThreads(timeline.threads).map(inOneLine), "first"),
    list("Where the work stands", handoff ? handoff.done : [`${lack} Go by the log and the commits.`], "first"),
    list(
      progress.title,
      progress.events.map(({ text }) => text),
    ),
    list(
      "Next step",
      remaining.length > 0 ? remaining : ["None is recorded. Check the work against the criteria."],
      "first",
    ),
    list("Still undecided", unanswered("question")),
    list("Answered by the human", [...new Set(answers)]),
    list(
      "Waits for",
      waitsFor.map(({ id, title }) => `${id} ${title}`),
    ),
    list(
      "Builds on approved work that is not merged",
      facts.unlanded.map(
        ({ id, branch, state }) =>
          `${id}, ${state === "uncommitted" ? "uncommitted " : ""}on ${branch ?? "no branch of its own"}`,
      ),
    ),
    list("Decided", decisionsIn(events, handoff)),
    list("Tried or ruled out", attempts),
    list("Failed approaches in this project", failedApproaches),
    list(
      "Files",
      files.map(({ file_path, role }) => `${file_path} (${role})`),
      "first",
    ),
    list(work.doubts.length > 0 ? "Commits (may hold other work)" : "Commits", commits),
    list("Uncommitted files", work.uncommitted, "first"),
  ].filter(({ lines }) => lines.length > 0);
}

/** The project's part of the checkout in which the work lies. */
const folderOf = ({ work, root }: ResumeFacts) =>
  work.checkout && !`${root}/`.startsWith(`${work.checkout}/`) ? work.checkout : root;

/** Each status has its own way in: `start` alone is refused while an earlier session holds the issue. */
function commandsFor(facts: ResumeFacts): string[] {
  const { issue, command, work, timeline } = facts;
  const run = (verb: string, rest = "") => `${command} ${verb} ${shellWord(issue.id)}${rest}`;
  const toBranch = work.branch && !work.checkout ? [`git switch ${shellWord(work.branch)}`] : [];
  const opening = [`cd ${shellWord(folderOf(facts))}`, ...toBranch, `${command} usage --new-session`, run("show")];
  if (issue.status === "in_review")
    return [
      ...opening,
      `# If it is right: ${run("approve")}`,
      "# If not, with one remark on each line:",
      `# ${run("reject", ' --reason "1. path/to/file:12-14 what must change')}`,
      '# 2. path/to/other:7 …"',
    ];
  if (timeline.questions.some(({ kind, lostAnswer }) => kind === "blocker" && !lostAnswer)) {
    opening.push("# Stop here until the user has answered the blocker above.");
  }
  const release = { in_progress: "unstart", blocked: "unblock", closed: "reopen" }[issue.status];
  return [
    ...opening,
    ...(release ? [run(release)] : []),
    run("start"),
    run("log", ' "…"'),
    ...openThreads(timeline.threads)
      .slice(0, 1)
      .map(({ number }) => replyCommand(command, issue.id, number)),
    run("handoff", ' --done "…" --remaining "…"'),
    run("review"),
  ];
}

/** Short sections stay whole, and the long ones share what is left equally. */
function withinRoom(sections: Section[], room: number): string[] {
  const heightAt = (most: number) => sections.reduce((sum, { lines }) => sum + 2 + Math.min(lines.length, most), 0);
  let most = room;
  while (heightAt(most) > room) most--;
  return sections.flatMap(({ title, lines, keep }) => {
    const more = `(${lines.length - most + 1} more lines left out)`;
    const cut = keep === "first" ? [...lines.slice(0, most - 1), more] : [more, ...lines.slice(1 - most)];
    return ["", `## ${title}`, ...(lines.length > most ? cut : lines)];
  });
}

/** All that a fresh agent needs to take an issue over. */
export function resumePrompt(facts: ResumeFacts): string {
  const { id, title, status, type, priority } = facts.issue;
  const branch = facts.work.branch ? `, on branch ${facts.work.branch}` : "";
  const head = [
    oneLine(`# Resume ${id}: ${title}`),
    oneLine(`${priority} ${type}, ${status.replace("_", " ")}. The work is in ${folderOf(facts)}${branch}.`),
    oneLine(`Put ${id} in the subject of each commit, so that its review finds the code.`),
  ];
  const tail = ["", "## To go on", "```sh", ...commandsFor(facts).map(oneLine), "```"];
  return [...head, ...withinRoom(sectionsOf(facts), MAX_LINES - head.length - tail.length), ...tail].join("\n");
}
