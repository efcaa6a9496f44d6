import type { ApprovedCode } from "#shared/review.ts";
import { JSON_STRING } from "./wording.ts";

/** The comment in which an approval's code is recorded. td keeps it, so its form has a version. */

const HEADING = "Approved code (td-tower record 1)";
const TOO_MANY = "files too many to list";

const side = (entry: string) => entry.replace(" ", ":") || "-";
const entryOf = (side = "") => (side === "-" ? "" : side.replace(":", " "));

export function formatApprovedCode({ branch, commits, files }: ApprovedCode): string {
  const lines = [
    ...(branch ? [`branch ${branch}`] : []),
    ...commits.map(({ sha, subject }) => `commit ${sha} ${subject}`),
    ...(files?.map(({ path, before, after }) => `file ${side(before)} ${side(after)} ${JSON.stringify(path)}`) ?? [
      TOO_MANY,
    ]),
  ];
  return [HEADING, "", ...lines.map((line) => `    ${line}`)].join("\n");
}

const COMMIT = /^ {4}commit ([0-9a-f]{40,64}) ?([^\n]*)$/gm;
const SIDE = String.raw`(-|\d{6}:[0-9a-f]{40,64})`;
const FILE = new RegExp(`^ {4}file ${SIDE} ${SIDE} (${JSON_STRING})$`, "gmu");

/** Undefined for any other text. */
export function parseApprovedCode(text: string): ApprovedCode | undefined {
  if (!text.startsWith(`${HEADING}\n`)) return undefined;
  const files = Array.from(text.matchAll(FILE), ([, before, after, path = ""]) => ({
    path: String(JSON.parse(path)),
    before: entryOf(before),
    after: entryOf(after),
  }));
  return {
    branch: /^ {4}branch (\S+)$/m.exec(text)?.[1] ?? null,
    commits: Array.from(text.matchAll(COMMIT), ([, sha = "", subject = ""]) => ({ sha, subject })),
    files: text.endsWith(`\n    ${TOO_MANY}`) ? null : files,
  };
}
