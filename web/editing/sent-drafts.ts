import { type Attempt, type AttemptStore, findOutcome } from "#web/live/client.ts";
import type { DraftName } from "#web/live/draft-names.ts";
import { readStored, storedNames, writeStored } from "#web/live/stored.ts";
import { saveNow } from "#web/live/stored-sync.ts";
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
    write(attempt) {
      writeStored(`attempt:${first}`, JSON.stringify({ ...attempt, drafts }));
      return saveNow();
    },
    forget: () => writeStored(`attempt:${first}`, ""),
    saved: () => discardAll(drafts),
  };
}

async function settle(name: string, attempt: Sent, drafts: Record<string, string>): Promise<void> {
  const failure = await findOutcome(attempt).then(
    () => undefined,
    (error: Error) => error,
  );
  // The page that sent it may be open still, and have seen to it.
  if (readAttempt(name)?.key !== attempt.key) return;
  if (failure) toast(`Text that you sent earlier is still in its box. ${failure.message}`, { failure: true });
  else discardAll(drafts);
  writeStored(`attempt:${name}`, "");
}

/** Finds out about the writes that other pages have left without an answer. */
export function settleSentDrafts(): void {
  for (const name of storedNames("attempt:")) {
    const attempt = readAttempt(name);
    if (attempt?.drafts) void settle(name, attempt, attempt.drafts);
    // Version 0.1.0 did not say which text it sent, so its attempt lasts as long as the draft.
    else if (!readStored(`draft:${name}`)) writeStored(`attempt:${name}`, "");
  }
}
