import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import type { FastifyRequest } from "fastify";
import { Failure } from "#shared/node/failure.ts";
import { PROOF_PATH, type Proof, prove, tokenFor } from "#shared/proof.ts";

const LOOPBACK_HOST = /^(([a-z0-9-]+\.)*localhost\.?|127(\.\d{1,3}){3}|\[::1\])(:\d{1,5})?$/i;
const TICKET_LIFETIME = 60_000;

const hashed = (text: string) => createHash("sha256").update(text).digest();

/** Stops DNS rebinding and other sites' pages. Any port will do, since ssh and editors forward to their own. */
export async function requireLocalCaller({ headers: { host = "", origin } }: FastifyRequest): Promise<void> {
  if (!LOOPBACK_HOST.test(host)) {
    throw new Failure("forbidden", "td-tower answers only to localhost, 127.0.0.1 and [::1].");
  }
  if (origin !== undefined && origin.replace(/^https?:\/\//, "") !== host.toLowerCase()) {
    throw new Failure("forbidden", "td-tower takes no requests from other sites.");
  }
}

/** Keeps out the machine's other accounts. */
export class Access {
  private readonly tickets = new Set<string>();
  private readonly run = randomBytes(12).toString("base64url");
  private readonly token: Promise<string>;

  constructor(readonly secret: string) {
    this.token = tokenFor(secret, this.run);
  }

  prove(challenge: string, port: number): Promise<Proof> {
    return prove(this.secret, challenge, this.run, port);
  }

  /** Stands in for the secret on the browser's command line, which other accounts can read. */
  issueTicket(): string {
    const ticket = randomBytes(24).toString("base64url");
    this.tickets.add(ticket);
    setTimeout(() => this.tickets.delete(ticket), TICKET_LIFETIME).unref();
    return ticket;
  }

  async require({ headers, routeOptions }: FastifyRequest): Promise<void> {
    if (routeOptions.url === PROOF_PATH) return;
    const offered =
      headers.authorization?.replace(/^Bearer /i, "") ?? headers["sec-websocket-protocol"]?.split(",")[1]?.trim() ?? "";
    if ([await this.token, this.secret].some((known) => timingSafeEqual(hashed(offered), hashed(known)))) return;
    if (routeOptions.url === "/api/key" && this.tickets.delete(offered)) return;
    throw new Failure("unauthorized", "Open the link that td-tower printed in its terminal.");
  }
}
