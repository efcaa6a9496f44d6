import { create } from "zustand";
import type { ProjectInfo, Row } from "#shared/protocol.ts";
import type { IssueRef } from "./issue-ref.ts";
import type { Located, Mirror } from "./mirror.ts";

export type IssueRow = Located<Row>;

/** A write of ours that is shown before td has confirmed it. */
export interface Overlay extends IssueRef {
  /** Null for a deletion. */
  patch: Partial<Row> | null;
}

/** A write that may or may not have been saved. */
export interface Unconfirmed {
  /** The id of the issue that it is about, or empty. */
  issue: string;
  cause: string;
}

export interface LiveState {
  connection: "connecting" | "open" | "offline" | "unauthorized";
  /** When the socket was lost. */
  offlineSince: number | null;
  /** The server now has a newer page than this one. */
  outdated: boolean;
  demo: boolean;
  /** Whether the first snapshot has arrived. */
  synced: boolean;
  projects: ProjectInfo[];
  confirmed: Mirror;
  overlays: Overlay[];
  unconfirmed: Unconfirmed[];
  /** `confirmed` with the overlays on top: what views read. */
  shown: Mirror;
}

export const useLive = create<LiveState>(() => ({
  connection: "connecting",
  offlineSince: null,
  outdated: false,
  demo: false,
  synced: false,
  projects: [],
  confirmed: {},
  overlays: [],
  unconfirmed: [],
  shown: {},
}));

function withOverlays(confirmed: Mirror, overlays: Overlay[]): Mirror {
  const patched: Record<string, Map<string, IssueRow>> = {};
  for (const { project, id, patch } of overlays) {
    const rows = patched[project] ?? new Map(confirmed.rows?.[project]);
    patched[project] = rows;
    const row = rows.get(id);
    if (!patch) rows.delete(id);
    else if (row) rows.set(id, { ...row, ...patch });
  }
  return overlays.length > 0 ? { ...confirmed, rows: { ...confirmed.rows, ...patched } } : confirmed;
}

export function updateLive(update: Partial<Omit<LiveState, "shown">>): void {
  const { confirmed, overlays, unconfirmed } = { ...useLive.getState(), ...update };
  // A write in doubt must not look saved.
  useLive.setState({ ...update, shown: withOverlays(confirmed, unconfirmed.length > 0 ? [] : overlays) });
}
