import {
  type Frame,
  HEARTBEAT_MS,
  isOnDemand,
  type ProjectInfo,
  type ServerEvent,
  SOCKET_PATH,
  SOCKET_PROTOCOL,
} from "#shared/protocol.ts";
import { adoptKeyFromLink, authorize, forgetToken, NeedsLink } from "./key.ts";
import { applyChange, keepProjects } from "./mirror.ts";
import { noteMoves } from "./moved.ts";
import { BULK_PACE_MS, isBulkWriting } from "./optimistic.ts";
import { expire } from "./queries.ts";
import { type LiveState, updateLive, useLive } from "./store.ts";
import { receiveStored } from "./stored-sync.ts";
import { reportWatchedTo } from "./watch.ts";

const FIRST_RETRY_MS = 100;
const SLOWEST_RETRY_MS = 2000;
/** Counted in ticks, not time, so that a tab that was itself asleep first reads what has arrived. */
const SILENT_TICKS = 3;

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

/** Frames that have arrived, each parsed only when its turn comes. */
const waiting: Array<() => ServerEvent[]> = [];

function applyWaiting(): void {
  const events = waiting.splice(0).flatMap((parse) => parse());
  if (events.length === 0) return;
  const state = { ...useLive.getState() };
  for (const event of events) Object.assign(state, reduce(state, event));
  updateLive(state);
}

function receive(parse: () => ServerEvent[]): void {
  if (waiting.push(parse) > 1) return;
  if (isBulkWriting()) setTimeout(applyWaiting, BULK_PACE_MS);
  else applyWaiting();
}

/**
 * Resolves once the socket is lost, with when it last delivered, if it ever did. After a laptop's sleep, or behind a
 * forward that has died, a socket may stay open and deliver nothing, and closing it may take a minute.
 */
function listen(token: string): Promise<number | undefined> {
  const url = `${location.origin.replace(/^http/, "ws")}${SOCKET_PATH}`;
  const socket = new WebSocket(url, [SOCKET_PROTOCOL, token]);
  let expected = 0;
  let silentTicks = 0;
  let heardAt: number | undefined;
  return new Promise((resolve) => {
    const watchdog = setInterval(() => ++silentTicks >= SILENT_TICKS && drop(), HEARTBEAT_MS);
    function drop() {
      clearInterval(watchdog);
      socket.close();
      resolve(heardAt);
    }
    socket.onopen = () => reportWatchedTo(socket);
    socket.onclose = drop;
    socket.onmessage = ({ data }) => {
      silentTicks = 0;
      heardAt = Date.now();
      receive(() => {
        const { seq, events }: Frame = JSON.parse(data);
        if (seq === expected++) return events;
        drop();
        return [];
      });
    };
  });
}

/** Stays connected for as long as the tab lives. */
export async function connect(): Promise<void> {
  // Pasting the link into a tab that is already open changes only the fragment.
  addEventListener("hashchange", adoptKeyFromLink);
  adoptKeyFromLink();
  for (let delay = FIRST_RETRY_MS; ; delay = Math.min(delay * 2, SLOWEST_RETRY_MS)) {
    let connection: LiveState["connection"] = "offline";
    let heardAt: number | undefined;
    try {
      heardAt = await listen((await authorize()).token);
      forgetToken();
    } catch (error) {
      if (error instanceof NeedsLink) connection = "unauthorized";
    }
    if (heardAt) delay = FIRST_RETRY_MS;
    updateLive({ connection, offlineSince: heardAt ?? useLive.getState().offlineSince ?? Date.now() });
    await new Promise((resolve) => setTimeout(resolve, delay));
  }
}
