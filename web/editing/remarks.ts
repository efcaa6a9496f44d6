import { useMemo } from "react";
import type { Detail } from "#shared/api.ts";
import type { Remarks } from "#shared/inputs.ts";
import { byName } from "#shared/order.ts";
import { wholeVersion } from "#shared/review.ts";
import { type Anchor, MAX_REMARKS, type Remark, saidIn, WHOLE_CHANGE } from "#shared/threads.ts";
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

/** A new one has an anchor, and one that is sent again its thread's number. */
interface Unsent {
  draft: DraftName;
  text: string;
  anchor?: Anchor;
  number?: number;
}

export function unsentRemarks(issue: IssueRef): Unsent[] {
  const numbers = storedNames(`draft:${againDraft(issue, "")}`).map(Number);
  const anchors = anchorsIn(storedNames(`draft:${remarkDraft(issue, "")}`));
  return [
    ...numbers.map((number) => ({ number, draft: againDraft(issue, number) })),
    ...anchors.map((anchor) => ({ anchor, draft: draftAt(issue, anchor) })),
  ].map((remark) => ({ ...remark, text: readDraft(remark.draft) }));
}

/** A remark that an approval would leave open. */
export interface OpenRemark {
  number: number;
  anchor: Anchor;
  said: string[];
}

export interface ReadyRemarks {
  /** What goes with the verdict, and the drafts that it is made of. */
  request: Remarks;
  drafts: DraftName[];
  open: OpenRemark[];
}

export const NO_REMARKS: ReadyRemarks = { request: {}, drafts: [], open: [] };

/** Numbered, and with the lines as they are now, which the agent may have moved since the remark was typed. */
export async function readyRemarks(issue: IssueRef, detail: Detail): Promise<ReadyRemarks> {
  const unsent = unsentRemarks(issue);
  if (unsent.length + detail.threads.length === 0) return NO_REMARKS;
  if (unsent.length > MAX_REMARKS) throw new Error(`A verdict takes ${MAX_REMARKS} remarks at most. Delete some.`);
  const { work } = await queryClient.ensureQueryData(reviewDataQuery(issue));
  const typed = unsent.filter(({ text }) => text.trim());
  const [remarks, stillOpen, open]: [Remark[], number[], OpenRemark[]] = [[], [], []];

  for (const thread of detail.threads) {
    const { number, resolved } = thread;
    const text = typed.find((remark) => remark.number === number)?.text;
    if (resolved && !text) continue;
    const { anchor } = await placeThread(issue, thread, detail, work);
    if (text) remarks.push({ number, anchor, text, again: true });
    else stillOpen.push(number);
    open.push({ number, anchor, said: [...saidIn(thread), ...(text ? [text] : [])] });
  }

  let number = Math.max(0, ...detail.threads.map(({ number }) => number));
  // What was to be sent again is a new remark if its thread has been deleted.
  for (const { anchor: drafted = WHOLE_CHANGE, text } of typed.filter((one) =>
    open.every((other) => other.number !== one.number),
  )) {
    const anchor = { ...(await placeIn(issue, drafted, wholeVersion(work))).anchor, quote: drafted.quote };
    remarks.push({ number: ++number, anchor, text, again: false });
    open.push({ number, anchor, said: [text] });
  }
  return { request: { remarks, stillOpen }, drafts: unsent.map(({ draft }) => draft), open };
}
