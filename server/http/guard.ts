import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { Failure } from "#shared/node/failure.ts";
import { PROOF_PATH, type Proof, prove, tokenFor } from "#shared/proof.ts";

const LOOPBACK_HOST = /^(([a-z0-9-]+\.)*localhost\.?|127(\.\d{1,3}){3}|\[::1\])(:\d{1,5})?$/i;
const TICKET_LIFETIME = 60_000;
const MAX_DEPTH = 20;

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

/** Parsing megabytes of brackets would hold up every tab for a second or more. */
function isTooDeep(json: string): boolean {
  let inString = false;
  for (let at = 0, depth = 0; at < json.length; at++) {
    const character = json[at];
    if (character === "\\") at++;
    else if (character === '"') inString = !inString;
    else if (inString) continue;
    else if (character === "]" || character === "}") depth--;
    else if ((character === "[" || character === "{") && ++depth > MAX_DEPTH) return true;
  }
  return false;
}

/** A body is JSON or empty. No form on another site can send JSON. */
export function acceptOnlyJson(app: FastifyInstance): void {
  const parse = app.getDefaultJsonParser("error", "error");
  app.removeAllContentTypeParsers();
  app.addContentTypeParser<string>("application/json", { parseAs: "string" }, (request, body, done) => {
    if (!body) done(null);
    else if (isTooDeep(body)) done(new Failure("invalid", `The request's body is nested more than ${MAX_DEPTH} deep.`));
    else parse(request, body, done);
  });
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
