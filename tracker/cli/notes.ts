import { isFile } from "#tracker/host/files.ts";
import { commitsSince } from "#tracker/host/git.ts";
import { PROGRAM } from "#tracker/host/program.ts";
import { Refusal } from "#tracker/operations/failure.ts";
import { issueDetail } from "#tracker/operations/issues.ts";
import {
  addComment,
  addHandoff,
  addLog,
  type HandoffContent,
  isEmptyHandoff,
  parseHandoff,
  targetIssue,
} from "#tracker/operations/notes.ts";
import { findIssue, withoutEmpties } from "#tracker/operations/records.ts";
import { command } from "./command.ts";
import { typeTag } from "./format.ts";
import { fileOrStdin, orPiped, pipedText } from "./input.ts";
import { flag, items, type Options, word } from "./options.ts";
import type { Shell } from "./shell.ts";

export const LOG_OPTIONS = {
  decision: flag("--decision", "it is a decision"),
  blocker: flag("--blocker", "it is a blocker"),
  hypothesis: flag("--hypothesis", "it is a hypothesis"),
  tried: flag("--tried", "it is an approach that was tried"),
  result: flag("--result", "it is a result"),
  type: word("-t --type", "any other kind of entry"),
};

export function logType(options: Options<typeof LOG_OPTIONS>): string {
  const switches = ["blocker", "decision", "hypothesis", "tried", "result"] as const;
  return options.type || (switches.find((name) => options[name]) ?? "progress");
}

/** `ID TEXT` in either order, or either alone. Text that was not quoted arrives as several words. */
function idAndText({ read }: Shell, words: string[]): { id?: string; text: string } {
  const ends = words.length === 2 ? words : words.slice(0, 1);
  // A lone word is text unless it is clearly an id.
  const patterns = words.length === 1 ? [/^td-[0-9a-f]{6,8}$/i] : [/^td-\S+$/i, /^[0-9a-f]{6,8}$/i];
  const [id] = [
    ...read((view) => ends.filter((end) => findIssue(view, end))),
    ...patterns.flatMap((pattern) => ends.filter((end) => pattern.test(end))),
  ];
  return { id, text: (id ? words.toSpliced(words.indexOf(id), 1) : words).join(" ") };
}

const log = command({
  usage: "log [id] [message...]",
  summary: "log progress on an issue: the named one, the focus, or your only one in progress",
  options: { ...LOG_OPTIONS, issue: word("-i --issue -T --task", "the issue"), message: items("-m --message", "") },
  async run(shell, words, options) {
    const { write, say } = shell;
    const { id = options.issue, text } = idAndText(shell, [...words, ...(options.message ?? [])]);
    const message = (await orPiped(text)) || (await pipedText()).trim();
    const hint = `log ${id ?? "<id>"} "<message>"`;
    if (!message) throw new Refusal("invalid", "there is no message", hint);
    const entry = write((change) => addLog(change, targetIssue(change, id, hint), message, logType(options)));
    say(`LOGGED ${entry.issue_id}${typeTag(entry.type)}`, {
      action: "logged",
      id: entry.issue_id,
      log: withoutEmpties(entry),
    });
  },
});

export const HANDOFF_OPTIONS = {
  done: items("--done", "what is done; repeat it, or give - for stdin or @path for a file's lines"),
  remaining: items("--remaining", "what remains"),
  decisions: items("--decision --decisions", "what was decided"),
  uncertain: items("--uncertain", "what is still unclear"),
};

/** `@name` is a file's lines only if there is such a file: `@types/node` stays text. */
async function expandItems(values: string[] = []): Promise<string[]> {
  const expanded = values.map(async (value) => {
    const path = value === "-" ? value : value.startsWith("@") && isFile(value.slice(1)) && value.slice(1);
    return path ? (await fileOrStdin(path)).split("\n").map((line) => line.trim()) : value;
  });
  return (await Promise.all(expanded)).flat().filter(Boolean);
}

export async function handoffFrom(options: Options<typeof HANDOFF_OPTIONS>): Promise<HandoffContent> {
  return {
    done: await expandItems(options.done),
    remaining: await expandItems(options.remaining),
    decisions: await expandItems(options.decisions),
    uncertain: await expandItems(options.uncertain),
  };
}

const handoff = command({
  usage: "handoff [id] [message...]",
  summary: "record where the work stands, for whoever goes on",
  details:
    "With no text, stdin is read: the headings done:, remaining:, decisions: and uncertain: over lists of items.",
  options: { ...HANDOFF_OPTIONS, notes: items("-m --message -n --note", "an item for --done") },
  async run(shell, words, options) {
    const { write, say, warn } = shell;
    const { id, text } = idAndText(shell, words);
    const { done, remaining, decisions, uncertain, notes } = options;
    const hint = 'handoff <id> --done "..." --remaining "..."';
    const hasItems = [done, remaining, decisions, uncertain].some(Boolean);
    if (hasItems && words.length > (id ? 2 : 1))
      throw new Refusal("invalid", `"${text}" is under no flag: quote each item, and give each its own flag`, hint);
    const given = text || hasItems || notes;
    const content = given ? await handoffFrom(options) : parseHandoff(await pipedText());
    content.done.push(...(notes ?? []).filter(Boolean));
    if (text === "-") parseHandoff(await orPiped(text), content);
    else if (text) content.done.push(text);

    const { handoff, start, cascaded, skipped } = write((change) =>
      addHandoff(change, targetIssue(change, id, hint), content),
    );
    if (isEmptyHandoff(content)) warn(`the handoff is empty. Try: ${PROGRAM} ${hint}`);
    const commits = start ? commitsSince(process.cwd(), start.commit_sha) : 0;
    say(
      [
        `HANDOFF RECORDED ${handoff.issue_id}`,
        commits > 0 && `Git: +${commits} commits since start`,
        cascaded > 0 && `  + ${cascaded} descendant(s) also received handoffs`,
        `Next, if it is finished: ${PROGRAM} review ${handoff.issue_id}`,
      ],
      {
        action: "handoff_recorded",
        id: handoff.issue_id,
        handoff: withoutEmpties(handoff),
        cascaded: cascaded || undefined,
        cascade_skipped: skipped || undefined,
      },
    );
  },
});

const commentCommand = (name: string) =>
  command({
    usage: `${name} <id> <text...>`,
    summary: "add a comment",
    async run({ write, say }, [id = "", ...words]) {
      const text = await orPiped(words.join(" "));
      say(`COMMENT ADDED ${write((change) => addComment(change, id, text)).issue_id}`);
    },
  });

export const noteCommands = [
  log,
  handoff,
  commentCommand("comment"),
  command({
    usage: "comments <id>",
    summary: "list an issue's comments",
    subcommands: [commentCommand("add")],
    run({ read, say }, [id = ""]) {
      const { comments } = read((view) => issueDetail(view, id));
      const lines = comments.map(
        ({ created_at, session_id, text }) => `[${created_at.slice(0, 16)}Z] (${session_id}) ${text}`,
      );
      say(lines.length > 0 ? lines : "No comments", comments);
    },
  }),
];
