/** What the user had in front of them. A write carries it, and the server refuses when td now holds something else. */
export interface IssueVersion {
  status: string;
  /** The session that has claimed the issue, or empty. */
  holder?: string;
  /** The rest are digests, opaque to the page. A write made from a list row has none. */
  handoff?: string;
  log?: string;
  /** Other people's and agents' comments. */
  comments?: string;
  /** Title, description and acceptance criteria. */
  text?: string;
  /** The `CodeVersion` of its work. */
  code?: string;
}

export type Difference = keyof IssueVersion;

const PART_NAMES: Record<Difference, string> = {
  status: "the status",
  holder: "who holds it",
  handoff: "the handoff",
  log: "the log",
  comments: "the comments",
  text: "the title, description or criteria",
  code: "the code",
};

/** As much as a row shows. An issue that was given back and taken by another agent has the same status as before. */
export function versionOfRow(row: { status: string; implementer_session: string | null }): IssueVersion {
  return { status: row.status, holder: row.implementer_session ?? "" };
}

export function differences(seen: IssueVersion, now: IssueVersion): Difference[] {
  const parts = Object.keys(PART_NAMES) as Difference[];
  const changed = parts.filter((part) => seen[part] !== undefined && seen[part] !== now[part]);
  // Most moves change the holder too, which goes without saying.
  return changed.filter((part) => part !== "holder" || seen.status === now.status);
}

export function describeDifferences(parts: Difference[]): string {
  return new Intl.ListFormat("en").format(parts.map((part) => PART_NAMES[part]));
}
