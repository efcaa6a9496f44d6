import type { Caller } from "#tracker/host/caller.ts";
import type { StoredSession } from "#tracker/store/sessions.ts";
import type { Store } from "#tracker/store/store.ts";
import type { Config } from "./config.ts";

/** One consistent state of the project, as one caller sees it. */
export interface View {
  readonly store: Store;
  readonly root: string;
  readonly config: Config;
  readonly caller: Caller;
  readonly session: StoredSession;
  readonly now: string;
}

/** A view that holds the write lock. All that is done through it is committed together, or not at all. */
export interface Change extends View {
  readonly writes: true;
}
