import type { Empty } from "#shared/api.ts";
import type { Write } from "./write.ts";

/** A write to td-tower itself, in which td has no part. `find` gives its result if it holds already. */
export function ownWrite<Result>(send: () => Result | Promise<Result>, find?: () => Result | undefined): Write<Result> {
  return { send: async () => send(), find: async () => find?.() };
}

/** The same, for one that has no result. */
export function ownChange(change: () => unknown, isDone = () => false): Write<Empty> {
  const send = async () => {
    await change();
    return {};
  };
  return ownWrite<Empty>(send, () => (isDone() ? {} : undefined));
}
