import type { ErrorCode, ErrorReply } from "#shared/api.ts";
import type { Difference } from "#shared/issue-version.ts";

export class ApiError extends Error {
  readonly code: ErrorCode;
  readonly differences: Difference[];
  /** The message without its word on what was saved, for a write of which an earlier step was. */
  override readonly cause: string;

  constructor({ code, message, nothingSaved, differences = [] }: ErrorReply["error"]) {
    super(nothingSaved ? `Nothing was saved. ${message}` : message);
    this.cause = message;
    this.code = code;
    this.differences = differences;
  }
}

export const hasCode = (error: unknown, code: ErrorCode): error is ApiError =>
  error instanceof ApiError && error.code === code;
