import type { EditResult, Input, Reply, WriteResult, WriteRoute } from "#shared/api.ts";
import { MAX_BODY_BYTES, TOO_LONG } from "#shared/limits.ts";
import { outcomePath } from "#shared/protocol.ts";
import { ApiError, hasCode } from "./api-error.ts";
import type { IssueRef } from "./issue-ref.ts";
import { authorize } from "./key.ts";
import { CHECK_RUNNING, call, NO_ANSWER, toRequest } from "./request.ts";
import { type Unconfirmed, updateLive } from "./store.ts";

/** `send` writes. A write is sent once, and neither succeeds nor fails until it is known what td holds. */

export interface Attempt {
  /** The method, path and body, joined by spaces. */
  write: string;
  key: string;
  firstSent: number;
  /** The address that it was sent to. */
  origin?: string;
}

/** For a write made of drafts. It holds an attempt beyond the life of the tab. */
export interface AttemptStore {
  read(): Attempt | undefined;
  /** Resolves once other browsers and dashboards can know of it. */
  write(attempt: Attempt): Promise<void>;
  forget(): void;
  saved(): void;
}

const ASK_EVERY_MS = 500;

const headersOf = ({ key }: Attempt) => ({ "content-type": "application/json", "idempotency-key": key });
const isVerdict = (error: unknown) => error instanceof ApiError && !hasCode(error, "unknown_outcome");

/** The writes whose outcome is still unknown, by their key. */
const unconfirmed = new Map<string, Unconfirmed>();

/** The issue that a write's address names. Its id is empty if the write is about none. */
function issueIn(url: string): IssueRef {
  const [, project = "", id = ""] = /\/projects\/([^/]+)\/issues\/([^/]+)/.exec(url) ?? [];
  return { project, id: decodeURIComponent(id) };
}

/** Asks until td-tower and td are there to say, and then ends as the write itself would have. */
export async function findOutcome<Result>(attempt: Attempt): Promise<Result> {
  const [, method = "", path = "", body] = /^(\S+) (\S+) (.*)$/s.exec(attempt.write) ?? [];
  try {
    for (;;) {
      try {
        const { token, lost } = await authorize();
        const query = `ago=${Date.now() - attempt.firstSent}&elsewhere=${attempt.origin !== location.origin}`;
        const url = `${outcomePath(method, path)}?${query}`;
        return await call<Result>(url, token, { method: "POST", body, headers: headersOf(attempt), signal: lost });
      } catch (error) {
        if (isVerdict(error)) throw error;
        const cause = error instanceof ApiError ? error.message : NO_ANSWER;
        if (unconfirmed.get(attempt.key)?.cause !== cause) {
          unconfirmed.set(attempt.key, { issue: issueIn(path).id, cause });
          updateLive({ unconfirmed: [...unconfirmed.values()] });
        }
      }
      await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
    }
  } finally {
    if (unconfirmed.delete(attempt.key)) updateLive({ unconfirmed: [...unconfirmed.values()] });
  }
}

async function sendOnce<Result>(method: string, path: string, body: string, store?: AttemptStore): Promise<Result> {
  // The server would hang up in mid-upload, which leaves the outcome open.
  if (new Blob([body]).size > MAX_BODY_BYTES)
    throw new ApiError({ code: "too_large", message: TOO_LONG, nothingSaved: true });
  const write = `${method} ${path} ${body}`;
  const earlier = store?.read();
  const found = earlier?.write === write && (await findOutcome<Result>(earlier).catch(() => undefined));
  if (found) return found;

  const { token, lost } = await authorize().catch(() => {
    throw new ApiError({ code: "offline", message: `${NO_ANSWER} ${CHECK_RUNNING}`, nothingSaved: true });
  });
  const attempt = { write, key: crypto.randomUUID(), firstSent: Date.now(), origin: location.origin };
  await store?.write(attempt);
  return call<Result>(path, token, { method, body, headers: headersOf(attempt), signal: lost }).catch((error) => {
    if (isVerdict(error)) throw error;
    return findOutcome<Result>(attempt);
  });
}

type Listener = (issue: IssueRef, result: WriteResult | EditResult) => void;
const listeners = new Set<Listener>();

/** Hears the answer to each of this page's writes to an issue, before its sender does. */
export function onIssueWritten(listener: Listener): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

const isAboutIssue = (reply: unknown): reply is WriteResult => "detail" in Object(reply);

/** The same write again, as by a double click, joins the one that is under way. */
const underWay = new Map<string, Promise<unknown>>();

export async function send<R extends WriteRoute>(route: R, input: Input<R>, store?: AttemptStore): Promise<Reply<R>> {
  const { method, url, body } = toRequest(route, input);
  const name = [method, url, body].join();
  const reply = underWay.get(name) ?? sendOnce(method, url, body, store);
  underWay.set(name, reply);
  try {
    const result = await reply;
    store?.saved();
    if (isAboutIssue(result)) for (const listener of listeners) listener(issueIn(url), result);
    return reply as Promise<Reply<R>>;
  } finally {
    underWay.delete(name);
    store?.forget();
  }
}
