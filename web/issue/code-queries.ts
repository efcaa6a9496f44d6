import { queryOptions } from "@tanstack/react-query";
import type { CodeVersion } from "#shared/review.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { queryClient } from "#web/live/queries.ts";
import { get } from "#web/live/request.ts";

/** Code that is named by its hashes, and so never changes. */

const KEPT_MS = 60_000;

export interface DiffOptions {
  /** Gives what was done to the work between the two. */
  since?: CodeVersion;
  ignoresWhitespace?: boolean;
}

export function diffQuery(issue: IssueRef, version: CodeVersion, { since, ignoresWhitespace }: DiffOptions = {}) {
  const query = {
    version,
    ...(since !== undefined && { since }),
    ...(ignoresWhitespace && { whitespace: "ignore" as const }),
  };
  const queryFn = () =>
    version || since
      ? get("GET /projects/:project/issues/:id/diff", { params: issue, query })
      : { files: [], notes: [] };
  return queryOptions({ queryKey: ["diff", issue.project, query], queryFn, gcTime: KEPT_MS });
}

export function blobQuery(issue: IssueRef, hash: string, as: "utf8" | "base64") {
  const queryFn = async () =>
    (await get("GET /projects/:project/issues/:id/blob", { params: issue, query: { hash, as } })).content;
  return queryOptions({ queryKey: ["blob", issue.project, hash, as], queryFn, gcTime: KEPT_MS });
}

export const toLines = (text: string) => (text ? text.replace(/\r?\n$/, "").split(/\r?\n/) : []);

/** Null if git no longer has that content. */
export async function readLines(issue: IssueRef, hash: string): Promise<string[] | null> {
  const text = await queryClient.fetchQuery(blobQuery(issue, hash, "utf8"));
  return text === null ? null : toLines(text);
}
