import { isDeepStrictEqual } from "node:util";

/** When a read from td began. Reads overlap and finish in any order; the one that began last knows best. */
export interface ReadStamp {
  began: number;
  /** Whether what it finds was already so, as opposed to having just happened. */
  initial: boolean;
}

export const stampRead = (initial = false): ReadStamp => ({ began: performance.now(), initial });

export interface Revision<Value> {
  id: string;
  /** Undefined for what is new. */
  before?: Value;
  /** Undefined for what is gone. */
  after?: Value;
}

/** Values by issue id, each with the time of the reading that it came from. */
export class Records<Value> {
  readonly values = new Map<string, Value>();
  private readonly readAt = new Map<string, number>();

  isNewerThan(id: string, stamp: ReadStamp): boolean {
    return (this.readAt.get(id) ?? -1) > stamp.began;
  }

  /** Stores or removes a value, and returns the revision if that changed anything. */
  put(id: string, after: Value | undefined, stamp: ReadStamp): Revision<Value>[] {
    if (!this.isNewerThan(id, stamp)) this.readAt.set(id, stamp.began);
    const before = this.values.get(id);
    if (isDeepStrictEqual(before, after)) return [];
    if (after) this.values.set(id, after);
    else this.values.delete(id);
    return [{ id, before, after }];
  }
}

/** td's HTTP API gives whole seconds and its export nanoseconds, in any zone. In this form equal times are equal text. */
export function canonicalTime(time: string): string {
  const instant = Math.floor(Date.parse(time) / 1000) * 1000;
  return new Date(instant || 0).toISOString();
}
