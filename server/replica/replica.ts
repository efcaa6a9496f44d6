import { EventEmitter } from "node:events";
import type { Row } from "#shared/protocol.ts";
import type { Board, ExportEntry, Issue, IssueDetail, Session } from "#shared/td.ts";
import { Collection } from "./collection.ts";
import { type History, withDetail, withExport } from "./history.ts";
import { type KnownIssue, toKnownIssue, toRow } from "./issues.ts";
import { type ReadStamp, Records, type Revision } from "./records.ts";

/** What one read from td changed. The replica is already up to date. */
export interface Revisions {
  issues: Revision<KnownIssue>[];
  histories: Revision<History>[];
  /** Part of a first read, as opposed to something that just happened. */
  initial: boolean;
}

const targetsOf = (edges: Array<{ depends_on_id: string }>) => edges.map((edge) => edge.depends_on_id);

/** One project's issues with their histories, sessions and boards, in memory. Deleted issues are left out. */
export class Replica extends EventEmitter<{ revisions: [Revisions] }> {
  readonly rows = new Collection<Row>();
  readonly sessions = new Collection<Session>();
  readonly boards = new Collection<Board>();
  private readonly issueRecords = new Records<KnownIssue>();
  private readonly historyRecords = new Records<History>();
  private readonly waiting = new Map<string, Set<string>>();
  readonly issues: ReadonlyMap<string, KnownIssue> = this.issueRecords.values;
  readonly histories: ReadonlyMap<string, History> = this.historyRecords.values;
  /** Whether every issue, and every issue's history, has been read once. Until then what is read is `initial`. */
  isListed = false;
  isIndexed = false;

  /** The issues that wait for this one. */
  dependentsOf(id: string): string[] {
    return [...(this.waiting.get(id) ?? [])];
  }

  /** Whether its detail or export was read after this reading began. */
  wasReadSince(id: string, stamp: ReadStamp): boolean {
    return this.historyRecords.isNewerThan(id, stamp);
  }

  /** A list names only open dependencies, so it can add one but never take one away. */
  applyList(listed: Issue[], stamp: ReadStamp): Revisions {
    const issues = listed.flatMap((issue) => {
      const open = issue.dependency_summary?.blockers.map((blocker) => blocker.issue_id) ?? [];
      const known = this.issues.get(issue.id)?.dependencies ?? [];
      return this.putIssue(issue.id, toKnownIssue(issue, [...known, ...open]), stamp);
    });
    return this.commit({ issues, histories: [], initial: stamp.initial });
  }

  /** `gone` are issues that td no longer has. */
  applyDetails(details: IssueDetail[], gone: string[], stamp: ReadStamp): Revisions {
    const revisions: Revisions = { issues: [], histories: [], initial: stamp.initial };
    const put = (id: string, detail?: IssueDetail) => {
      if (this.wasReadSince(id, stamp)) return;
      const issue = detail && toKnownIssue(detail.issue, targetsOf(detail.dependencies));
      const history = detail && withDetail(this.histories.get(id), detail);
      revisions.issues.push(...this.putIssue(id, issue, stamp));
      revisions.histories.push(...this.historyRecords.put(id, history, stamp));
    };
    for (const detail of details) put(detail.issue.id, detail.issue.deleted_at ? undefined : detail);
    for (const id of gone) put(id);
    return this.commit(revisions);
  }

  applyExport(entries: ExportEntry[], stamp: ReadStamp): Revisions {
    const revisions: Revisions = { issues: [], histories: [], initial: stamp.initial };
    for (const entry of entries) {
      const { id } = entry.issue;
      const outdated = this.wasReadSince(id, stamp);
      const dependencies = targetsOf(entry.dependencies);
      // A later list has the better fields, but only the export has every dependency.
      const listed = this.issueRecords.isNewerThan(id, stamp) && this.issues.get(id);
      const issue = toKnownIssue(entry.issue, dependencies);
      if (!outdated) {
        const merged = listed ? { ...listed, dependencies: issue.dependencies } : issue;
        revisions.issues.push(...this.issueRecords.put(id, merged, stamp));
      }
      if (!this.issues.has(id)) continue;
      const history = withExport(this.histories.get(id), entry, outdated);
      revisions.histories.push(...this.historyRecords.put(id, history, stamp));
    }
    return this.commit(revisions);
  }

  private putIssue(id: string, issue: KnownIssue | undefined, stamp: ReadStamp): Revision<KnownIssue>[] {
    return this.issueRecords.isNewerThan(id, stamp) ? [] : this.issueRecords.put(id, issue, stamp);
  }

  private commit(revisions: Revisions): Revisions {
    const touched = new Set(revisions.histories.map(({ id }) => id));
    for (const { id, before, after } of revisions.issues) {
      for (const target of before?.dependencies ?? []) this.waiting.get(target)?.delete(id);
      for (const target of after?.dependencies ?? []) {
        this.waiting.set(target, (this.waiting.get(target) ?? new Set<string>()).add(id));
      }
      touched.add(id);
      if (before?.status !== after?.status) for (const dependent of this.dependentsOf(id)) touched.add(dependent);
    }
    if (touched.size === 0) return revisions;
    const rows = [...touched].flatMap((id) => this.rowOf(id) ?? []);
    const removed = [...touched].filter((id) => !this.issues.has(id));
    this.rows.update(rows, removed, revisions.initial);
    this.emit("revisions", revisions);
    return revisions;
  }

  private rowOf(id: string): Row | undefined {
    const issue = this.issues.get(id);
    const isOpen = (target: string) => (this.issues.get(target)?.status ?? "closed") !== "closed";
    return issue && toRow(issue, issue.dependencies.filter(isOpen), this.histories.get(id));
  }
}
