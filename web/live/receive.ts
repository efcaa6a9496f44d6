import { isOnDemand, type ProjectInfo, type ServerEvent } from "#shared/protocol.ts";
import { applyChange, keepProjects } from "./mirror.ts";
import { noteMoves } from "./moved.ts";
import { BULK_PACE_MS, isBulkWriting } from "./optimistic.ts";
import { expire } from "./queries.ts";
import type { Receiver } from "./socket.ts";
import { type LiveState, updateLive, useLive } from "./store.ts";
import { receiveStored } from "./stored-sync.ts";
import { reportWatchedTo } from "./watch.ts";

let firstBuild: string | undefined;

function expireRecovered(before: ProjectInfo[], after: ProjectInfo[]): void {
  for (const { id, state } of after) {
    if (state === "live" && before.find((project) => project.id === id)?.state !== "live") expire({ project: id });
  }
}

function reduce(state: LiveState, event: ServerEvent): Partial<LiveState> {
  switch (event.type) {
    case "hello": {
      const reconnected = firstBuild !== undefined;
      firstBuild ??= event.build;
      if (reconnected) expire();
      const { projects, demo } = event;
      // What is watched is in no snapshot, and stays up until it too is sent again.
      const watched = Object.fromEntries(Object.entries(state.confirmed).filter(([name]) => isOnDemand(name)));
      const connected = { connection: "open", offlineSince: null, synced: true } as const;
      const outdated = event.build !== firstBuild;
      return { ...connected, projects, demo, outdated, confirmed: keepProjects(watched, projects) };
    }
    case "projects":
      expireRecovered(state.projects, event.projects);
      return { projects: event.projects, demo: event.demo, confirmed: keepProjects(state.confirmed, event.projects) };
    case "change":
      noteMoves(state, event);
      return { confirmed: applyChange(state.confirmed, event) };
    case "stored":
      receiveStored(event, state.demo);
      return {};
    case "stale":
      expire(event);
      return {};
  }
}

const waiting: ServerEvent[][] = [];

function applyWaiting(): void {
  const state = { ...useLive.getState() };
  for (const event of waiting.splice(0).flat()) Object.assign(state, reduce(state, event));
  updateLive(state);
}

/** Puts what the socket delivers into the store. */
export const receiver: Receiver = {
  opened: reportWatchedTo,
  heard(events) {
    if (events.length === 0 || waiting.push(events) > 1) return;
    if (isBulkWriting()) setTimeout(applyWaiting, BULK_PACE_MS);
    else applyWaiting();
  },
  lost(connection, heardAt) {
    updateLive({ connection, offlineSince: heardAt ?? useLive.getState().offlineSince ?? Date.now() });
  },
};
