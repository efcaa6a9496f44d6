/** What the user had in front of them. A write carries it, and the server refuses when td now holds something else. */
export interface Seen {
  status: string;
  /** The rest are digests, opaque to the page. A write made from a list row has only the status. */
  handoff?: string;
  log?: string;
  /** Title, description and acceptance criteria. */
  text?: string;
  commits?: string;
}

export type Difference = keyof Seen;

const PARTS: Difference[] = ["status", "handoff", "log", "text", "commits"];

export function differences(seen: Seen, now: Seen): Difference[] {
  return PARTS.filter((part) => seen[part] !== undefined && seen[part] !== now[part]);
}

const PART_NAMES: Record<Difference, string> = {
  status: "the status",
  handoff: "the handoff",
  log: "the log",
  text: "the title, description or criteria",
  commits: "the code",
};

export function describeDifferences(parts: Difference[]): string {
  return new Intl.ListFormat("en").format(parts.map((part) => PART_NAMES[part]));
}
