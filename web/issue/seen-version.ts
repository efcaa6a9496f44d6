import { useCallback, useEffect, useMemo, useState } from "react";
import type { Detail } from "#shared/api.ts";
import { type Difference, differences, type IssueVersion } from "#shared/issue-version.ts";
import { onIssueWritten } from "#web/live/client.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { readCode, useReviewData } from "./review-data.ts";

/**
 * What the user has read of work in review. The page updates live, so what is on screen at the click may not be
 * what they judged: a verdict carries the state from when they began, until they have been told of the change.
 */
export interface SeenVersion {
  seen: IssueVersion;
  /** What has changed since, and not yet been pointed out by a refusal or acknowledged. */
  unread: Difference[];
  /** The handoff is not the one that the user began with. */
  handoffIsNew: boolean;
  /** Counts the given parts, by default all that is on screen, as read. */
  acknowledge: (seen?: Partial<IssueVersion>) => void;
  /** After the user's own verdict or move: the next review starts afresh. */
  finish: (now: IssueVersion) => void;
  /** Why no verdict can be given just now. */
  heldBecause?: string;
  /** Reads the code again, of which no change notice tells. */
  reload?: () => Promise<Partial<IssueVersion>>;
}

const startFrom = (now: IssueVersion) => (now.status === "in_review" ? { first: now, seen: now } : undefined);

/** For one issue: give the calling component the issue's key. */
export function useSeenVersion(
  issue: IssueRef,
  detail: Detail,
): SeenVersion & { reload: () => Promise<Partial<IssueVersion>> } {
  const inReview = detail.seen.status === "in_review";
  const { data, error } = useReviewData(issue, inReview);
  const code = data?.work.version;
  const now = useMemo((): IssueVersion => ({ ...detail.seen, code }), [detail.seen, code]);
  const [versions, setVersions] = useState(() => startFrom(now));
  const [shown, setShown] = useState(now);
  if (shown !== now) {
    setShown(now);
    if (!versions) setVersions(startFrom(now));
    // git answers a moment after td.
    else if (versions.seen.code === undefined) setVersions({ ...versions, seen: { ...versions.seen, code } });
  }
  // The user's own edit counts as read, provided that they had read the text that it was made on.
  useEffect(
    () =>
      onIssueWritten((_, result) => {
        if (!("text" in result)) return;
        const { before, after } = result.text;
        setVersions((current) =>
          current && current.seen.text === before ? { ...current, seen: { ...current.seen, text: after } } : current,
        );
      }),
    [],
  );
  const acknowledge = useCallback(
    (parts: Partial<IssueVersion> = now) =>
      setVersions((current) => current && { ...current, seen: { ...current.seen, ...parts } }),
    [now],
  );
  const { first = now, seen = now } = versions ?? {};
  return {
    seen,
    unread: differences(seen, now),
    handoffIsNew: first.handoff !== now.handoff,
    acknowledge,
    finish: (after) => setVersions(startFrom({ ...seen, ...after })),
    heldBecause:
      seen.code !== undefined
        ? undefined
        : error
          ? `its code could not be read. ${error.message}`
          : "its code is still being read.",
    reload: async () => ({ code: (await readCode(issue)).version }),
  };
}
