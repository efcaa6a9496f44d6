import { challenge } from "#shared/proof.ts";
import { browserStorage } from "./browser-storage.ts";

/** The secret that opens the API. localStorage is per origin, unlike a cookie, which other ports would receive. */
const KEY = "td-tower:v1:key";
/** The port that the server behind this address listens on, which through a forward is another. */
const SERVER_PORT = "td-tower:v1:server-port";

/** What the browser's storage refused lasts as long as the page. */
const refused = new Map<string, string>();
const recall = (name: string) => refused.get(name) ?? browserStorage.get(name);
function keep(name: string, value: string): void {
  if (browserStorage.set(name, value)) refused.delete(name);
  else refused.set(name, value);
}

/** The secret from a link, until a server has been asked about it. */
let linked: Promise<string | undefined> | undefined;

/** Takes the secret, or the one-time ticket for it, out of the address bar. */
export function adoptKeyFromLink(): void {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const [key, ticket] = [fragment.get("key"), fragment.get("ticket")];
  if (key) linked = Promise.resolve(key);
  else if (ticket) linked = redeem(ticket).catch(() => undefined);
  if (key || ticket) history.replaceState(null, "", location.pathname + location.search);
}

async function redeem(ticket: string): Promise<string | undefined> {
  const reply = await fetch("/api/key", { headers: { authorization: `Bearer ${encodeURIComponent(ticket)}` } });
  return (await reply.json()).key;
}

/** The server at this address does not know the browser's secret, or the browser has none. */
export class NeedsLink extends Error {}

/** A program that took our port could pass the challenge on to a dashboard that has had to take another. */
const isExpected = (port: string) => port === location.port || port === (recall(SERVER_PORT) ?? port);

async function getToken(): Promise<string> {
  const link = linked;
  const fromLink = await link;
  // A wrong link never replaces a kept secret.
  for (const key of [fromLink, recall(KEY)]) {
    const proven = key && (await challenge(location.origin, key));
    if (linked === link) linked = undefined;
    if (!proven || (key !== fromLink && !isExpected(String(proven.port)))) continue;
    keep(KEY, key);
    keep(SERVER_PORT, String(proven.port));
    return proven.token;
  }
  throw new NeedsLink();
}

let current: { token: Promise<string>; lost: AbortController } | undefined;

/** Resolves once the server has proved itself. `lost` aborts when it must do so again. */
export async function authorize(): Promise<{ token: string; lost: AbortSignal }> {
  current ??= { token: getToken(), lost: new AbortController() };
  const mine = current;
  try {
    return { token: await mine.token, lost: mine.lost.signal };
  } catch (error) {
    if (current === mine) current = undefined;
    throw error;
  }
}

export function forgetToken(): void {
  current?.lost.abort();
  current = undefined;
}
