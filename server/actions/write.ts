import { perProject } from "#server/projects/per-project.ts";
import type { Project } from "#server/projects/project.ts";
import type { TdClient } from "#server/td/client.ts";
import type { Detail, WriteResult } from "#shared/api.ts";
import { Failure } from "#shared/node/failure.ts";
import type { Seen } from "#shared/seen.ts";
import type { Issue } from "#shared/td.ts";
import { requireUnchanged, withSeen } from "./seen.ts";

const RECONNECT_WAIT = 10_000;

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
    if (!(error instanceof Failure && error.code === "unknown_outcome")) throw error;
    await project.settled(RECONNECT_WAIT);
    const result = await recover().catch(() => {
      const advice = `Check whether it was saved before trying again. ${project.info.problem?.message ?? ""}`;
      throw new Failure("unknown_outcome", `${error.message} ${advice}`.trim());
    });
    if (result === undefined) throw new Failure("offline", `${error.message} It was not saved; try again.`);
    return result;
  }
}

export interface IssueWrite {
  /** What the user had in front of them, if the write depends on it. */
  seen?: Seen;
  /** May throw a `Failure` instead of sending. Returns the other issues that td moved, if any. */
  send(td: TdClient, before: Detail): Promise<Issue[]> | Promise<void>;
  /** Whether a fresh read shows the write. Asked only when its outcome is unknown. */
  landed(after: Detail, before: Detail): boolean;
}

/** Re-reads the issue, compares it with what the user saw, forwards the write, and publishes the result. */
export function writeIssue(
  project: Project,
  issueId: string,
  { seen, send, landed }: IssueWrite,
): Promise<WriteResult> {
  return inTurn(project, async () => {
    const before = withSeen(await project.read(issueId));
    const { id, deleted_at } = before.issue;
    if (deleted_at) throw new Failure("not_found", `${id} has been deleted.`);
    if (seen) await requireUnchanged(project, before, seen);

    const read = async () => withSeen(await project.read(id));
    const moved = await sendOnce(
      project,
      async (td) => (await send(td, before)) ?? [],
      async () => (landed(await read(), before) ? [] : undefined),
    );
    const cascades = moved.map(({ id, title, status }) => ({ id, title, status }));
    try {
      const [detail] = await Promise.all([read(), project.refresh(cascades.map((issue) => issue.id))]);
      return { detail, cascades };
    } catch {
      // The write is saved, so this is no failure, even if td went away straight after it.
      await project.settled(RECONNECT_WAIT);
      return { detail: await read().catch(() => before), cascades };
    }
  });
}

/** The entries of `after` that `before` lacks. */
export function added<Entry extends { id: string }>(after: Entry[] = [], before: Entry[] = []): Entry[] {
  const known = new Set(before.map(({ id }) => id));
  return after.filter(({ id }) => !known.has(id));
}
