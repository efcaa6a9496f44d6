/** Remarks on code, and the threads that grow from them. td holds them as text, which server/timeline reads. */

/** More than this do not go out with one verdict. */
export const MAX_REMARKS = 200;

/** What a remark is about, and how that code was at the time. */
export interface Anchor {
  /** Empty for the whole change. */
  path: string;
  /** Its first and last line; 0 for a whole file. */
  from: number;
  to: number;
  /** The lines were removed, so their numbers are those of the file before the change. */
  removed: boolean;
  /** The first of them, shortened. */
  quote: string[];
  /** The start of git's hash of the content that the numbers count in. An agent's remark has neither this nor a digest. */
  blob: string;
  /** Stands for the changes that it is about, unless it is on lines that are still there. */
  digest: string;
}

export const WHOLE_CHANGE: Anchor = { path: "", from: 0, to: 0, removed: false, quote: [], blob: "", digest: "" };

/** False for an agent's remark. */
export const namesItsCode = ({ blob, digest }: Anchor) => Boolean(blob || digest);

export interface Remark {
  number: number;
  anchor: Anchor;
  text: string;
  /** It belongs to the earlier thread of that number. */
  again: boolean;
}

export interface ThreadMessage {
  time: number;
  actor: "user" | "agent" | "tracker";
  session: string;
  text: string;
  kind: "remark" | "again" | "reply" | "resolved" | "reopened";
}

export interface Thread {
  /** No other thread of the issue has it. */
  number: number;
  /** As it was last sent, and when. */
  anchor: Anchor;
  sent: number;
  /** The remark first. */
  messages: ThreadMessage[];
  /** Another agent than its author has replied since it was last sent. */
  replied: boolean;
  /** Only ever by the user. */
  resolved: boolean;
}

export const openThreads = (threads: Thread[]) => threads.filter(({ resolved }) => !resolved);

/** What was said in it, in order. */
export const saidIn = ({ messages }: Thread) =>
  messages.filter(({ text }) => text).map(({ kind, text }) => (kind === "reply" ? `Reply: ${text}` : text));

export const lineRange = ({ from, to }: Anchor) => (to > from ? `${from}-${to}` : String(from));

/** Such as `src/a.ts:3-5`. */
export function placeName(anchor: Anchor): string {
  if (!anchor.path) return "Whole change";
  return anchor.from ? `${anchor.path}:${lineRange(anchor)}${anchor.removed ? " (removed)" : ""}` : anchor.path;
}

/** All that an event's author wrote, for where no threads are drawn. */
export function withRemarks({ text, remarks = [] }: { text: string; remarks?: Remark[] }): string {
  const list = remarks.map(({ number, anchor, text }) => `#${number} ${placeName(anchor)}: ${text}`);
  return [text, ...list].filter(Boolean).join("\n\n");
}
