import { isEmptyHandoff, parseHandoff } from "#tracker/operations/notes.ts";
import { getIssue, withoutEmpties } from "#tracker/operations/records.ts";
import { currentWork, endWork, handOffWork, logWork, startWork, tagIssue } from "#tracker/operations/work-sessions.ts";
import { command, leftOut } from "./command.ts";
import { indent, row, typeTag } from "./format.ts";
import { orPiped, pipedTextWithin } from "./input.ts";
import { HANDOFF_OPTIONS, handoffFrom, LOG_OPTIONS, logType } from "./notes.ts";
import { flag, word } from "./options.ts";

/** Enough for a pipe that was filled as the command began. */
const GLANCE_MS = 100;

const handoff = command({
  usage: "handoff",
  refusesWords: true,
  summary: "give each tagged issue a handoff, by default from the logs, and end the work session",
  options: {
    ...HANDOFF_OPTIONS,
    keepOpen: flag("--continue", "keep it open"),
    review: flag("--review", "submit the issues for review"),
  },
  async run({ write, say, warn }, _, options) {
    const content = await handoffFrom(options);
    const hasText = !isEmptyHandoff(content);
    const piped = await pipedTextWithin(hasText ? GLANCE_MS : undefined);
    if (piped === undefined && !hasText) warn("nothing came on stdin, so the handoff is built from the logs");
    parseHandoff(piped ?? "", content);
    const { work, issues, submitted } = write((change) => handOffWork(change, content, options));
    say([
      `HANDOFF RECORDED ${work.id} → ${issues.join(", ")}`,
      submitted.map((id) => `REVIEW REQUESTED ${id}`),
      !options.keepOpen && "Work session ended",
    ]);
  },
});

export const workSessionCommand = command({
  usage: "ws|worksession",
  summary: "work on several issues at once",
  subcommands: [
    command({
      usage: "start <name...>",
      summary: "open a work session",
      run: ({ write, say }, words) =>
        say(`WORK SESSION STARTED: ${write((change) => startWork(change, words.join(" "))).id}`),
    }),
    command({
      usage: "tag <ids...>",
      summary: "add issues to it, and start those that are open",
      options: { noStart: flag("--no-start", "do not start them") },
      run({ write, say, each }, ids, { noStart }) {
        each(ids, (id) => {
          const { work, issue, started } = write((change) => tagIssue(change, id, !noStart));
          say([`TAGGED ${issue.id} → ${work.id}`, started && `STARTED ${issue.id} (session: ${work.session_id})`]);
        });
      },
    }),
    command({
      usage: "log <message...>",
      summary: "log on every tagged issue",
      options: { ...LOG_OPTIONS, only: word("--only", "on this issue alone") },
      async run({ write, say }, words, options) {
        const message = await orPiped(words.join(" "));
        const { work, issues } = write((change) => logWork(change, message, logType(options), options.only));
        say(`LOGGED ${work.id}${typeTag(logType(options))} → ${issues.join(", ") || "the issues that you tag later"}`);
      },
    }),
    handoff,
    command({
      usage: "current",
      summary: "show the open work session",
      run({ read, say }) {
        const { work, issues, tagged } = read((view) => {
          const current = currentWork(view);
          return { ...current, tagged: current.issues.map((id) => getIssue(view, id)) };
        });
        const lines = work
          ? [`WORK SESSION: ${work.id} "${work.name}"`, indent(tagged.map(row))]
          : "No work session is open";
        say(lines, { work_session: work ? withoutEmpties(work) : null, issues });
      },
    }),
    command({
      usage: "end",
      summary: "end it without a handoff",
      run: ({ write, say }) => say(`WORK SESSION ENDED ${write(endWork).id}`),
    }),
    ...["list", "show", "untag"].map((name) => leftOut(`ws ${name}`, "ws current")),
  ],
});
