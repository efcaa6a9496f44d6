/**
 * Another program can take the port of a dashboard that has stopped. So a client never sends the secret: the server
 * proves that it knows it, and the client then uses a token that is good for that run of the server alone.
 */

export const PROOF_PATH = "/api/proof";
const PATIENCE_MS = 5000;

export interface Proof {
  /** Random, and new at each start. */
  run: string;
  /** Where the server itself listens. A program that only passes the challenge on cannot change it. */
  port: number;
  signature: string;
}

async function sign(secret: string, ...parts: Array<string | number>): Promise<string> {
  const bytes = (text: string) => new TextEncoder().encode(text);
  const key = await crypto.subtle.importKey("raw", bytes(secret), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  const signature = await crypto.subtle.sign("HMAC", key, bytes(JSON.stringify(parts)));
  return Array.from(new Uint8Array(signature), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export const tokenFor = (secret: string, run: string) => sign(secret, "token", run);

export async function prove(secret: string, challenge: string, run: string, port: number): Promise<Proof> {
  return { run, port, signature: await sign(secret, "proof", challenge, run, port) };
}

/** Throws if nothing at `origin` answers as a dashboard, and gives nothing if what does has another secret. */
export async function challenge(origin: string, secret: string): Promise<{ token: string; port: number } | undefined> {
  const text = crypto.randomUUID();
  const reply = await fetch(`${origin}${PROOF_PATH}?challenge=${text}`, { signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!reply.ok) return undefined;
  // The signature vouches for the other two.
  const { run, port, signature } = (await reply.json()) as Proof;
  if (signature !== (await prove(secret, text, run, port)).signature) return undefined;
  return { token: await tokenFor(secret, run), port };
}
