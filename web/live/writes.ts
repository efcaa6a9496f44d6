import type { WriteResult } from "#shared/api.ts";
import type { Row } from "#shared/protocol.ts";
import { detailQuery, expire, queryClient } from "./queries.ts";
import { type IssueRef, issuePath, type Method, send } from "./request.ts";
import { type Overlay, updateLive, useLive } from "./store.ts";

/** A write's answer can overtake its change on the socket. The overlay waits this long for it, to spare a flicker. */
const CONFIRMATION_WAIT_MS = 500;

function lift(overlay: Overlay): void {
  updateLive({ overlays: useLive.getState().overlays.filter((other) => other !== overlay) });
}

const confirmedRow = ({ project, id }: IssueRef) => useLive.getState().confirmed.rows?.[project]?.get(id);

/** Shows `patch` on the issue's row at once, and takes it back if the write fails. */
export async function optimistically<Result>(
  issue: IssueRef,
  patch: Partial<Row>,
  write: () => Promise<Result>,
): Promise<Result> {
  const overlay = { project: issue.project, id: issue.id, patch };
  const before = confirmedRow(issue);
  updateLive({ overlays: [...useLive.getState().overlays, overlay] });
  try {
    const result = await write();
    if (confirmedRow(issue) === before) setTimeout(() => lift(overlay), CONFIRMATION_WAIT_MS);
    else lift(overlay);
    return result;
  } catch (error) {
    lift(overlay);
    throw error;
  }
}

/** Sends a write about one issue; `path` continues the issue's own. */
export async function writeIssue(issue: IssueRef, method: Method, path: string, body?: object): Promise<WriteResult> {
  const result = await send<WriteResult>(method, `${issuePath(issue)}${path}`, body);
  const { queryKey } = detailQuery(issue);
  if (queryClient.getQueryData(queryKey)) {
    queryClient.setQueryData(queryKey, result.detail);
    // An agent may have written since, and its notice may already have been acted on.
    expire({ topic: "issue", project: issue.project, ids: [issue.id] });
  }
  return result;
}
