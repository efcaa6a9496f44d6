import type { ErrorCode } from "#shared/api.ts";
import type { Difference } from "#shared/issue-version.ts";

/** An error meant for the user: its message is shown as it stands. */
export class Failure extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly extra: { differences?: Difference[]; link?: string } = {},
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Whether a write may or may not have been saved. */
export const isUnknown = (error: unknown): error is Failure =>
  error instanceof Failure && error.code === "unknown_outcome";
