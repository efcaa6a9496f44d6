import { perProject } from "#server/projects/per-project.ts";
import type { Project } from "#server/projects/project.ts";
import type { TdClient } from "#server/td/client.ts";
import { type Code, readCodeIfAny } from "#server/work/review-data.ts";
import { knownIssue } from "#server/work/sources.ts";
import type { WriteResult } from "#shared/api.ts";
import { describeDifferences, differences, type IssueVersion } from "#shared/issue-version.ts";
import { Failure, isUnknown } from "#shared/node/failure.ts";
import type { Issue, IssueDetail } from "#shared/td.ts";
import { toDetail } from "./issue-version.ts";
import { type Written, writtenSince } from "./written.ts";

const RECONNECT_WAIT = 10_000;

/** A change, which can be made or, if its answer was lost, looked for. */
export interface Write<Result> {
  send(): Promise<Result>;
  /** Writes nothing. Gives the result if a write like this one has been saved since then. */
  find(since: number): Promise<Result | undefined>;
}

const queueOf = perProject(() => ({ last: Promise.resolve<unknown>(undefined) }));

/** A project's writes take turns, so that none comes between another's comparison and its sending. Never nest. */
export function inTurn<Result>(project: Project, write: () => Promise<Result>): Promise<Result> {
  const queue = queueOf(project);
  const result = queue.last.then(write);
  queue.last = result.catch(() => {});
  return result;
}

/**
 * Sends a write once. If td fails or stops answering meanwhile, the write is never repeated: `recover` reads
 * afresh once td is back, and gives the result if the write is there, or undefined if it is not.
 */
export async function sendOnce<Result>(
  project: Project,
  send: (td: TdClient) => Promise<Result>,
  recover: () => Promise<Result | undefined>,
): Promise<Result> {
  try {
    return await send(project.td);
  } catch (error) {
    if (!isUnknown(error)) throw error;
    await project.settled(RECONNECT_WAIT);
    const result = await recover().catch((cause) => {
      throw cause instanceof Failure && cause.code === "partly_saved" ? cause : error;
    });
    if (result === undefined) throw new Failure("offline", `${error.message} Try again.`);
    return result;
  }
}

export interface IssueWrite {
  /** What the user had in front of them, if the write depends on it. */
  seen?: IssueVersion;
  /** May throw a `Failure` instead of sending. Returns the other issues that td moved, if any. `code` is what `seen` names. */
  send(td: TdClient, before: IssueDetail, code?: Code): Promise<Issue[]> | Promise<void>;
  /** Whether a fresh read shows the write. Asked only when its outcome is unknown. */
  landed(after: IssueDetail, written: Written): boolean | Promise<boolean>;
}

/** Refuses a write unless the issue, as just read from td, is what the user saw. */
async function requireUnchanged(project: Project, before: IssueDetail, seen: IssueVersion): Promise<Code | undefined> {
  const code = seen.code === undefined ? undefined : await readCodeIfAny(project, knownIssue(project, before));
  // git takes a while, and td's state must be the last thing read before the write.
  const now = seen.code === undefined ? before : await project.read(before.issue.id);
  const changed = differences(seen, { ...toDetail(project, now).seen, code: code?.version ?? "" });
  if (changed.length === 0) return code;
  const message = `Since you looked, ${describeDifferences(changed)} changed.`;
  throw new Failure("changed", message, { differences: changed });
}

/** Re-reads the issue, compares it with what the user saw, forwards the write, and publishes the result. */
async function sendToIssue(project: Project, issueId: string, { seen, send, landed }: IssueWrite) {
  const before = await project.read(issueId);
  const { id, deleted_at } = before.issue;
  if (deleted_at) throw new Failure("not_found", `${id} has been deleted.`);
  const code = seen && (await requireUnchanged(project, before, seen));

  // td's times are whole seconds.
  const began = Math.floor(Date.now() / 1000) * 1000;
  const read = () => project.read(id);
  async function recover() {
    const after = await read();
    return (await landed(after, writtenSince(project, after, began, before))) ? [] : undefined;
  }
  const moved = await sendOnce(project, async (td) => (await send(td, before, code)) ?? [], recover);
  const cascades = moved.map(({ id, title, status }) => ({ id, title, status }));
  try {
    const [after] = await Promise.all([read(), project.refresh(cascades.map((issue) => issue.id))]);
    return { detail: toDetail(project, after), cascades };
  } catch {
    // The write is saved, so this is no failure, even if td went away straight after it.
    await project.settled(RECONNECT_WAIT);
    return { detail: toDetail(project, await read().catch(() => before)), cascades };
  }
}

export function writeIssue(project: Project, id: string, write: IssueWrite): Write<WriteResult> {
  return {
    send: () => inTurn(project, () => sendToIssue(project, id, write)),
    async find(since) {
      const now = await project.read(id);
      const isSaved = await write.landed(now, writtenSince(project, now, since));
      return isSaved ? { detail: toDetail(project, now), cascades: [] } : undefined;
    },
  };
}
