import { useEffect } from "react";
import type { TimelineEvent } from "#shared/events.ts";
import type { StoredName } from "#shared/stored.ts";
import { type IssueRef, keyOf } from "#web/live/issue-ref.ts";
import { useStored, writeStored } from "#web/live/stored.ts";

const ticksName = (issue: IssueRef): StoredName => `ticks:${keyOf(issue)}`;
const roundName = (issue: IssueRef): StoredName => `ticks-round:${keyOf(issue)}`;

export function forgetTicks(issue: IssueRef): void {
  for (const name of [ticksName(issue), roundName(issue)]) writeStored(name, "");
}

/** The criteria that the user has ticked. They belong to one round of review, whoever ends it, and wherever. */
export function useTicks(issue: IssueRef, events: TimelineEvent[]): [string[], (ticked: string[]) => void] {
  const round = String(events.filter(({ kind }) => kind === "review" || kind === "reject").length);
  const [stored, store] = useStored(ticksName(issue));
  const [tickedIn, storeRound] = useStored(roundName(issue));
  // Ticks that were stored without their round are taken for this one's.
  useEffect(() => void (stored && !tickedIn && storeRound(round)));
  function tick(ticked: string[]): void {
    store(ticked.join("\0"));
    storeRound(round);
  }
  return [(tickedIn || round) === round ? stored.split("\0") : [], tick];
}
