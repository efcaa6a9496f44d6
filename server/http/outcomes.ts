import type { Write } from "#server/writes/write.ts";
import { Failure, isUnknown, messageOf } from "#shared/node/failure.ts";

const KEPT_FOR = 600_000;
const MAX_ANSWERS = 1000;
/** For this long another dashboard may be waiting for td to take a write. */
const SLOWEST_WRITE = 30_000;

const neverSaved = () => new Failure("offline", "The connection was cut. Try again.");

async function findInTd(write: Write<unknown>, since: number, elsewhere: boolean): Promise<unknown> {
  const result = await write.find(since).catch((error) => {
    const isAnswer = error instanceof Failure && (error.code === "partly_saved" || error.code === "not_found");
    throw isAnswer ? error : new Failure("unknown_outcome", messageOf(error));
  });
  if (result !== undefined) return result;
  const mayYetLand = elsewhere && since > Date.now() - SLOWEST_WRITE;
  throw mayYetLand ? new Failure("unknown_outcome", "Another td-tower may still be sending it.") : neverSaved();
}

/** What became of each write, by its idempotency key. */
export class Outcomes {
  private readonly answers = new Map<string, { answer: Promise<unknown>; at: number }>();
  /** Every write that has arrived since then is in `answers`. */
  private wholeSince = Date.now();

  /** Repeating a key repeats its first answer, even while that is still under way. */
  once(key: string | undefined, send: () => Promise<unknown>): Promise<unknown> {
    if (!key) return send();
    const entry = this.answers.get(key) ?? { answer: send(), at: Date.now() };
    this.answers.set(key, entry);
    for (const [oldest, { at }] of this.answers) {
      if (this.answers.size <= MAX_ANSWERS && at > Date.now() - KEPT_FOR) break;
      this.answers.delete(oldest);
      this.wholeSince = Math.max(this.wholeSince, at);
    }
    return entry.answer;
  }

  /**
   * Answers as the write would have. If it has not arrived by now, its key is used up, so that it never lands.
   * One that was sent `elsewhere`, to another address, may be in td without having come by here.
   */
  find(key: string | undefined, write: Write<unknown>, since: number, elsewhere: boolean): Promise<unknown> {
    const wouldKnow = key && !elsewhere && since > this.wholeSince;
    const cause = wouldKnow ? neverSaved() : new Failure("unknown_outcome", "It came too late.");
    return this.once(key, () => Promise.reject(cause)).catch((error) => {
      if (isUnknown(error)) return findInTd(write, since, elsewhere);
      throw error;
    });
  }
}
