import type { DraftName } from "#web/live/draft-names.ts";
import { type Attempt, type AttemptStore, findOutcome } from "#web/live/send.ts";
import { readStored, storedNames, writeStored } from "#web/live/stored.ts";
import { toast } from "#web/ui/toast.tsx";
import { discardDraft, readDraft } from "./drafts.ts";

/** Drafts on their way to td. They go once it has them, even if the page was closed before it heard so. */

type Sent = Attempt & { drafts?: Record<string, string> };

const readAttempt = (name: string): Sent | undefined =>
  JSON.parse(readStored(`attempt:${name}`) || "null") ?? undefined;

function discardAll(drafts: Record<string, string>): void {
  for (const [name, text] of Object.entries(drafts)) discardDraft(name as DraftName, text);
}

/** For a write of these drafts, as they are now. */
export function fromDrafts(names: DraftName[]): AttemptStore | undefined {
  const drafts = Object.fromEntries(names.map((name) => [name, readDraft(name)]));
  const first = names.find((name) => drafts[name]);
  if (!first) return undefined;
  return {
    read: () => readAttempt(first),
    write: (attempt) => writeStored(`attempt:${first}`, attempt ? JSON.stringify({ ...attempt, drafts }) : ""),
    saved: () => discardAll(drafts),
  };
}

/** Finds out about the writes that an earlier page left without an answer. */
export function settleSentDrafts(): void {
  for (const name of storedNames("attempt:")) {
    const attempt = readAttempt(name);
    const drafts = attempt?.drafts;
    if (!drafts) continue;
    void findOutcome(attempt)
      .then(
        () => discardAll(drafts),
        (error: Error) => toast(`Text that you sent earlier is still in its box. ${error.message}`, { failure: true }),
      )
      .then(() => readAttempt(name)?.key === attempt.key && writeStored(`attempt:${name}`, ""));
  }
}
