import { useMemo } from "react";
import type { Detail } from "#shared/api.ts";
import type { Remarks } from "#shared/inputs.ts";
import { byName } from "#shared/order.ts";
import { wholeVersion } from "#shared/review.ts";
import { type Anchor, MAX_REMARKS, openThreads, type Remark, WHOLE_CHANGE } from "#shared/threads.ts";
import { reviewDataQuery } from "#web/issue/review-data.ts";
import { placeIn, placeThread } from "#web/issue/thread-places.ts";
import { againDraft, type DraftName, remarkDraft } from "#web/live/draft-names.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { queryClient } from "#web/live/queries.ts";
import { storedNames, useStoredNames } from "#web/live/stored.ts";
import { readDraft } from "./drafts.ts";

/** Remarks are drafts until a verdict takes them along. A draft's name says where it is. */

const FORMAT = 1;

export const draftAt = (issue: IssueRef, { path, from, to, removed, blob, quote }: Anchor): DraftName =>
  remarkDraft(issue, JSON.stringify([FORMAT, path, from, to, removed, blob, quote]));

function anchorsIn(names: string[]): Anchor[] {
  const anchors = names.flatMap((name): Anchor[] => {
    const [format, path, from, to, removed, blob, quote] = JSON.parse(name);
    return format === FORMAT ? [{ path, from, to, removed, blob, quote, digest: "" }] : [];
  });
  return anchors.sort((a, b) => byName(a.path, b.path) || a.from - b.from);
}

export function useDraftAnchors(issue: IssueRef): Anchor[] {
  const names = useStoredNames(`draft:${remarkDraft(issue, "")}`);
  return useMemo(() => anchorsIn(names), [names]);
}

/** The numbers of the threads that are to be sent again. */
export const useSentAgain = (issue: IssueRef) => useStoredNames(`draft:${againDraft(issue, "")}`).map(Number);

export const useUnsentCount = (issue: IssueRef) => useDraftAnchors(issue).length + useSentAgain(issue).length;

type Unsent = { draft: DraftName; text: string } & ({ anchor: Anchor } | { number: number });

/** Those that are sent again come first. */
export function unsentRemarks(issue: IssueRef): Unsent[] {
  const numbers = storedNames(`draft:${againDraft(issue, "")}`).map(Number);
  const anchors = anchorsIn(storedNames(`draft:${remarkDraft(issue, "")}`));
  return [
    ...numbers.sort((a, b) => a - b).map((number) => ({ number, draft: againDraft(issue, number) })),
    ...anchors.map((anchor) => ({ anchor, draft: draftAt(issue, anchor) })),
  ].map((remark) => ({ ...remark, text: readDraft(remark.draft) }));
}

export type ReadyRemarks = Remarks & { drafts: DraftName[] };

/** Numbered, and with the lines as they are now, which the agent may have moved since the remark was typed. */
export async function readyRemarks(issue: IssueRef, detail: Detail): Promise<ReadyRemarks> {
  const unsent = unsentRemarks(issue);
  if (unsent.length > MAX_REMARKS) throw new Error(`A verdict takes ${MAX_REMARKS} remarks at most. Delete some.`);
  let highest = Math.max(0, ...detail.threads.map(({ number }) => number));
  const remarks: Remark[] = [];
  for (const { text, ...unplaced } of unsent.filter(({ text }) => text.trim())) {
    const { work } = await queryClient.ensureQueryData(reviewDataQuery(issue));
    const thread = "number" in unplaced && detail.threads.find(({ number }) => number === unplaced.number);
    if (thread) {
      const { anchor } = await placeThread(issue, thread, detail, work);
      remarks.push({ number: thread.number, anchor, text, again: true });
    } else {
      // The comment that opened its thread may have been deleted.
      const drafted = "anchor" in unplaced ? unplaced.anchor : WHOLE_CHANGE;
      const { anchor } = await placeIn(issue, drafted, wholeVersion(work));
      remarks.push({ number: ++highest, anchor: { ...anchor, quote: drafted.quote }, text, again: false });
    }
  }
  const stillOpen = openThreads(detail.threads)
    .map(({ number }) => number)
    .filter((number) => remarks.every((remark) => remark.number !== number));
  const drafts = unsent.map(({ draft }) => draft);
  return { drafts, ...(remarks.length > 0 && { remarks }), ...(stillOpen.length > 0 && { stillOpen }) };
}
