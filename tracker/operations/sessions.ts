import type { Session } from "#shared/td.ts";
import type { Caller } from "#tracker/host/caller.ts";
import type { StoredSession } from "#tracker/store/sessions.ts";
import type { Store } from "#tracker/store/store.ts";
import { freshId } from "./ids.ts";
import type { Change, View } from "./view.ts";

function blankSession(store: Store, caller: Caller, now: string): StoredSession {
  const id = freshId(store.sessions, "ses_", 6);
  const blank = { previous_session_id: null, last_activity: null, focus: null };
  return { id, key: caller.key, ...caller.session, ...blank, started_at: now };
}

/** A new caller's session has no last activity until its first write stores it. */
export function currentSession(store: Store, caller: Caller, now: string): StoredSession {
  return store.sessions.find({ key: caller.key }) ?? blankSession(store, caller, now);
}

/** Begins the caller's next session, which inherits nothing. */
export function renewSession({ store, caller, session, now }: Change): StoredSession {
  // A caller's very first session is new already.
  if (session.started_at === now && !session.previous_session_id) return session;
  const next = { ...blankSession(store, caller, now), previous_session_id: session.id, last_activity: now };
  store.sessions.put(next);
  return next;
}

export function updateSession(
  { store, session }: Pick<Change, "store" | "session">,
  fields: { name?: string; focus?: string | null },
): void {
  store.sessions.put(Object.assign(session, fields));
}

/** The sessions that the caller had before its current one. */
export function predecessors({ store, session }: View): string[] {
  return store.sessions.all({ key: session.key }).flatMap(({ id }) => (id === session.id ? [] : id));
}

/** Most recently active first. */
export function listSessions({ store }: View): Session[] {
  const sessions = store.sessions.all().map(({ key, focus, ...session }) => session);
  return sessions.sort((a, b) => Date.parse(b.last_activity ?? "") - Date.parse(a.last_activity ?? ""));
}

export function issuesTouched({ store, session }: View): string[] {
  return [...new Set(store.logs.all({ session_id: session.id }).map((log) => log.issue_id))].filter(Boolean);
}
