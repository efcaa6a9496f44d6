import type { WriteResult } from "#shared/api.ts";
import type { Row } from "#shared/protocol.ts";
import { detailQuery, expire, queryClient } from "./queries.ts";
import { type IssueRef, issuePath, type Method, send } from "./request.ts";
import { type Overlay, updateLive, useLive } from "./store.ts";

/** A write's answer can overtake its change on the socket. The overlay waits this long for it, to spare a flicker. */
const CONFIRMATION_WAIT_MS = 500;

const overlays = new Set<Overlay>();
let publishing = false;

/** Hundreds of issues may be edited by one key, and are then shown in one update. */
function publishSoon(): void {
  if (publishing) return;
  publishing = true;
  queueMicrotask(() => {
    publishing = false;
    updateLive({ overlays: [...overlays] });
  });
}

function lift(overlay: Overlay): void {
  overlays.delete(overlay);
  publishSoon();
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
  overlays.add(overlay);
  publishSoon();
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
export async function writeIssue<Result extends WriteResult>(
  issue: IssueRef,
  method: Method,
  path: string,
  body?: object,
): Promise<Result> {
  const result = await send<Result>(method, `${issuePath(issue)}${path}`, body);
  const { queryKey } = detailQuery(issue);
  if (queryClient.getQueryData(queryKey)) {
    queryClient.setQueryData(queryKey, result.detail);
    // An agent may have written since, and its notice may already have been acted on.
    expire({ topic: "issue", project: issue.project, ids: [issue.id] });
  }
  return result;
}
