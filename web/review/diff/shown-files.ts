import { useMemo } from "react";
import type { Diff, FileDiff, Work } from "#shared/review.ts";
import { openThreads, type Thread } from "#shared/threads.ts";
import { type Block, blocksOf } from "#web/issue/blocks.ts";
import { fileOf } from "#web/issue/follow.ts";
import type { Scope } from "#web/review/scopes.ts";

export interface ShownFile extends FileDiff {
  /** Tells apart the two parts of a file that comes twice. */
  key: string;
  blocks: Block[];
  uncommitted: boolean;
  /** What a Viewed mark is on: the file's part in all the work, where this shows the same content. */
  viewedAs: string;
}

export const fileKey = (path: string, time = 1) => `${time} ${path}`;

const asUnchanged = ({ path, after, digest }: FileDiff): FileDiff => ({
  path,
  change: "unchanged",
  before: after,
  after,
  digest,
  additions: 0,
  deletions: 0,
  signals: [],
  hunks: [],
});

/** The files of a scope. What changed since a round leaves out no file that an open thread is on. */
export function useShownFiles(
  diff: Diff | undefined,
  whole: Diff | undefined,
  work: Work,
  scope: Scope,
  threads: Thread[],
): ShownFile[] {
  const { leading, uncommitted, commits } = work;
  const isCommit = commits.some(({ sha }) => sha === scope.label);
  const threadsOn = scope.since === undefined ? [] : openThreads(threads);
  const discussed = threadsOn.flatMap(({ anchor }) => fileOf(anchor, whole?.files ?? [])?.path ?? []).join("\0");

  return useMemo(() => {
    if (!diff) return [];
    const inWork = new Map(whole?.files.map((file) => [file.path, file]));
    const unchanged = [...new Set(discussed.split("\0"))]
      .filter((path) => diff.files.every((file) => file.path !== path))
      .flatMap((path) => inWork.get(path) ?? [])
      .map(asUnchanged);
    const place = new Map(leading.map((path, index) => [path, index - leading.length]));
    const loose = new Set(isCommit ? [] : uncommitted);
    const times = new Map<string, number>();
    return [...diff.files.toSorted((a, b) => (place.get(a.path) ?? 0) - (place.get(b.path) ?? 0)), ...unchanged].map(
      (file) => {
        const time = (times.get(file.path) ?? 0) + 1;
        times.set(file.path, time);
        const all = inWork.get(file.path);
        return {
          ...file,
          key: fileKey(file.path, time),
          blocks: blocksOf(file.hunks),
          uncommitted: loose.has(file.path),
          viewedAs: (!isCommit && all && all.after?.hash === file.after?.hash ? all : file).digest,
        };
      },
    );
  }, [diff, whole, discussed, leading, uncommitted, isCommit]);
}
