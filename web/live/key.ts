/** The secret that opens the API. localStorage is per origin, unlike a cookie, which other ports would receive. */
const STORAGE_KEY = "td-tower:v1:key";
const PATIENCE_MS = 2000;

export const storedKey = () => localStorage.getItem(STORAGE_KEY) ?? "";

/**
 * Takes the secret, or the one-time ticket for it, out of the address bar. A wrong one never replaces a kept one.
 * Gives a promise only if it has to ask the server.
 */
export function adoptKeyFromLink(): Promise<void> | undefined {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const key = fragment.get("key");
  const credential = key ?? fragment.get("ticket");
  if (!credential) return;
  history.replaceState(null, "", location.pathname + location.search);
  if (!key || (storedKey() || key) !== key) return redeem(credential);
  localStorage.setItem(STORAGE_KEY, key);
}

async function redeem(credential: string): Promise<void> {
  const reply = await askForKey(credential);
  if (reply?.ok) localStorage.setItem(STORAGE_KEY, (await reply.json()).key);
}

export async function keyIsRefused(): Promise<boolean> {
  return (await askForKey(storedKey(), AbortSignal.timeout(PATIENCE_MS)))?.status === 401;
}

function askForKey(credential: string, signal?: AbortSignal): Promise<Response | undefined> {
  const headers = { authorization: `Bearer ${encodeURIComponent(credential)}` };
  return fetch("/api/key", { headers, signal }).catch(() => undefined);
}
