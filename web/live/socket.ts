import { type Frame, HEARTBEAT_MS, type ServerEvent, SOCKET_PATH, SOCKET_PROTOCOL } from "#shared/protocol.ts";
import { adoptKeyFromLink, authorize, forgetToken, NeedsLink } from "./key.ts";

const FIRST_RETRY_MS = 100;
const SLOWEST_RETRY_MS = 2000;
/** Counted in ticks, not time, so that a tab that was itself asleep first reads what has arrived. */
const SILENT_TICKS = 3;

type Loss = "offline" | "unauthorized";

export interface Receiver {
  opened(socket: WebSocket): void;
  heard(events: ServerEvent[]): void;
  /** `heardAt` is when this socket last delivered, if it ever did. */
  lost(loss: Loss, heardAt?: number): void;
}

/**
 * Resolves once the socket is lost, with when it last delivered, if it ever did. After a laptop's sleep, or behind a
 * forward that has died, a socket may stay open and deliver nothing, and closing it may take a minute.
 */
function listen(token: string, receiver: Promise<Receiver>): Promise<number | undefined> {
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
    socket.onopen = () => receiver.then(({ opened }) => opened(socket));
    socket.onclose = drop;
    socket.onmessage = ({ data }) => {
      silentTicks = 0;
      heardAt = Date.now();
      const { seq, events }: Frame = JSON.parse(data);
      if (seq === expected++) void receiver.then(({ heard }) => heard(events));
      else drop();
    };
  });
}

/** Stays connected for as long as the tab lives. What arrives before the receiver is there waits for it, in order. */
export async function connect(receiver: Promise<Receiver>): Promise<void> {
  // Pasting the link into a tab that is already open changes only the fragment.
  addEventListener("hashchange", adoptKeyFromLink);
  adoptKeyFromLink();
  for (let delay = FIRST_RETRY_MS; ; delay = Math.min(delay * 2, SLOWEST_RETRY_MS)) {
    let loss: Loss = "offline";
    let heardAt: number | undefined;
    try {
      heardAt = await listen((await authorize()).token, receiver);
      forgetToken();
    } catch (error) {
      if (error instanceof NeedsLink) loss = "unauthorized";
    }
    if (heardAt) delay = FIRST_RETRY_MS;
    (await receiver).lost(loss, heardAt);
    await new Promise((resolve) => setTimeout(resolve, delay));
  }
}
