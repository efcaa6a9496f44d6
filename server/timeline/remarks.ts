import { withLineEnds } from "#shared/line-ends.ts";
import { shellWord } from "#shared/shell.ts";
import { type Anchor, lineRange, placeName, type Remark, WHOLE_CHANGE } from "#shared/threads.ts";
import { JSON_STRING } from "./wording.ts";

/** The numbered list in which a verdict carries its remarks. td keeps it, so its form has a version. */

const HEADING = "Remarks:";
const STILL_OPEN = "Still open from before: ";
const HOW_TO_REPLY = "Reply to each number with: ";
const RECORD = "td-tower record 1:";
const INDENT = "   ";

/** Markdown's backtick and asterisk, which agents put around a path. */
const MARKS = String.raw`[\x60*]{0,4}`;
/** A word with a slash or a dot inside, so that a sentence's first word is not taken for a path. */
const PLAIN_PATH = String.raw`(?=[^\s:]{0,500}[./]\w)[^\s"\x60*:#,]*[^\s"\x60*:#,.]|\w+(?=:\d)`;
const LINES = String.raw`(?::L?|#L|,? \(?lines? )(?<from>[1-9]\d{0,7})(?:[-–]L?(?<to>\d{1,8}))?(?::\d+)?\)?`;
const FILE = `(?:(?<json>${JSON_STRING})|(?<path>${PLAIN_PATH}))${MARKS}(?:${LINES})?`;
const NOTES = String.raw`(?<removed> \(removed\))?(?<again> \(again\))?`;
/** How an entry begins, as td-tower writes it and as agents do. */
const PLACE = new RegExp(
  String.raw`^${MARKS}(?:${placeName(WHOLE_CHANGE)}|${FILE})${MARKS}${NOTES}(?:$|[\s:,]+(?:[-–—] +)?)`,
  "u",
);
const ENTRY = /^#?(\d{1,4})[.)] +(.*)$/s;

function formatPlace(anchor: Anchor): string {
  if (!anchor.path) return placeName(anchor);
  const isPlain = PLACE.exec(anchor.path)?.groups?.path === anchor.path && /^[!-~\p{L}]+$/u.test(anchor.path);
  const lines = anchor.from ? `:${lineRange(anchor)}${anchor.removed ? " (removed)" : ""}` : "";
  return (isPlain ? anchor.path : JSON.stringify(anchor.path)) + lines;
}

function formatRemark({ number, anchor, text, again }: Remark): string[] {
  // An empty line keeps a quote of the user's apart from that of the code.
  const body = [...anchor.quote.map((line) => `> ${line}`), ...(text.startsWith(">") ? [""] : []), ...text.split("\n")];
  return [`${number}. ${formatPlace(anchor)}${again ? " (again)" : ""}`, ...body.map((line) => line && INDENT + line)];
}

/** For a verdict after which the agent goes on. */
export interface Reminders {
  /** The tracker's executable, and the issue. */
  command: string;
  id: string;
  stillOpen: number[];
}

export const replyCommand = (command: string, id: string, number: number) =>
  `${command} comment ${shellWord(id)} "#${number} what you changed, or why not"`;

export function formatRemarks(reason: string, remarks: Remark[], reminders?: Reminders): string {
  const first = remarks[0]?.number ?? reminders?.stillOpen[0];
  if (first === undefined) return reason;
  const stamps = remarks.map(({ number, anchor }) => ` ${number}=${anchor.blob}/${anchor.digest}`);
  const footer = [
    reminders?.stillOpen.length ? STILL_OPEN + reminders.stillOpen.map((number) => `#${number}`).join(", ") : "",
    reminders ? HOW_TO_REPLY + replyCommand(reminders.command, reminders.id, first) : "",
    `(${RECORD}${stamps.join("")})`,
  ];
  const list = remarks.length > 0 ? [HEADING, ...remarks.flatMap(formatRemark)] : [];
  return [reason, list.join("\n"), footer.filter(Boolean).join("\n")].filter(Boolean).join("\n\n");
}

const FOOTER = new RegExp(
  `(?:^|\\n\\n)(?:${STILL_OPEN}[^\\n]*\\n)?(?:${HOW_TO_REPLY}[^\\n]*\\n)?\\(${RECORD}((?: \\d+=\\w*/\\w*)*)\\)$`,
);

/** A word such as `console.log` that a sentence goes on from is no file. */
function placeIn(heading: string): RegExpExecArray | null {
  const match = PLACE.exec(heading);
  return match && (match.groups?.from || match[0] === heading || /[:–—-]\s*$/.test(match[0])) ? match : null;
}

function parseRemark(number: number, [heading = "", ...below]: string[], stamps: string): Remark {
  const match = placeIn(heading);
  const { json, path = "", from = 0, to = from, removed, again } = match?.groups ?? {};
  const lines = below.map((line) => line.replace(/^ {1,3}/, ""));
  const rest = heading.slice(match?.[0].length);
  const quoted = rest || !from ? 0 : [...lines, ""].findIndex((line) => !line.startsWith(">"));
  const [, blob = "", digest = ""] = new RegExp(` ${number}=(\\w*)/(\\w*)`).exec(stamps) ?? [];
  const anchor: Anchor = {
    ...WHOLE_CHANGE,
    path: json ? String(JSON.parse(json)) : path,
    from: Number(from),
    to: Math.max(Number(from), Number(to)),
    removed: Boolean(removed && from),
    quote: lines.slice(0, quoted).map((line) => line.replace(/^> ?/, "")),
    blob,
    digest,
  };
  return { number, anchor, again: Boolean(again), text: [rest, ...lines.slice(quoted)].join("\n").trim() };
}

const isHeading = (line: string) => /^[#* ]*remarks:?[* ]*:?\s*$/i.test(line) && !line.startsWith(" ");
const namesLines = (line: string) => PLACE.exec(ENTRY.exec(line)?.[2] ?? "")?.groups?.from !== undefined;

/**
 * Splits a text into its remarks and what stands before them. A list needs its heading, except in a verdict where an
 * entry names lines. Undefined for any other text.
 */
export function parseRemarks(written: string, isVerdict: boolean): { text: string; remarks: Remark[] } | undefined {
  const footer = FOOTER.exec(written);
  const body = footer ? written.slice(0, footer.index) : withLineEnds(written).replace(/\r\n/g, "\n");
  const stamps = footer?.[1] ?? "";
  const lines = body.split("\n");
  const heading = lines.findLastIndex(isHeading);
  const start = lines.findIndex((line, index) => index > heading && ENTRY.test(line));
  const isList = start >= 0 && (footer ? stamps !== "" : heading >= 0 || (isVerdict && lines.some(namesLines)));
  if (!isList) return footer ? { text: body, remarks: [] } : undefined;

  const entries: Array<{ number: number; lines: string[] }> = [];
  for (const line of lines.slice(start)) {
    const [, number, rest = ""] = ENTRY.exec(line) ?? [];
    if (number) entries.push({ number: Number(number), lines: [rest] });
    else entries.at(-1)?.lines.push(line);
  }
  const before = lines.slice(0, start).filter((_, index) => index !== heading);
  return {
    text: before.join("\n").trim(),
    remarks: entries.map(({ number, lines }) => parseRemark(number, lines, stamps)),
  };
}
