import type { WriteResult } from "#shared/api.ts";
import { Failure, isUnknown, messageOf } from "#shared/node/failure.ts";
import type { Write } from "./write.ts";

/** For a write whose first step was saved. While the second's outcome is unknown, so is that of the whole. */
export function halfway(whatHolds: string, error: unknown): Failure {
  if (isUnknown(error)) return error;
  return new Failure("partly_saved", `${whatHolds} The cause: ${messageOf(error)}`);
}

/** Two writes to one issue that the user means as one. `half` says how things stand if only the first is saved. */
export function inTwoSteps(first: Write<WriteResult>, second: Write<WriteResult>, half: string): Write<WriteResult> {
  return {
    async send() {
      const { cascades } = await first.send();
      const { detail } = await second.send().catch((error) => Promise.reject(halfway(half, error)));
      return { detail, cascades };
    },
    async find(since) {
      if (!(await first.find(since))) return undefined;
      return (await second.find(since)) ?? Promise.reject(new Failure("partly_saved", half));
    },
  };
}
