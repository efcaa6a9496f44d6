import type { ServerResponse } from "node:http";
import { seconds } from "./shapes.ts";

const PING_INTERVAL = 30_000;

/** Server-sent events. Every change of the token is announced with a `refresh`, before any ping can carry it. */
export class Events {
  private readonly streams = new Set<ServerResponse>();
  private token = "";

  constructor(private readonly readToken: () => string) {
    setInterval(() => this.ping(), PING_INTERVAL).unref();
  }

  attach(stream: ServerResponse, lastSeen: unknown): void {
    this.announce(this.readToken());
    stream.writeHead(200, { "Content-Type": "text/event-stream", "Cache-Control": "no-cache" });
    this.send(stream, lastSeen && lastSeen !== this.token ? "refresh" : "ping");
    this.streams.add(stream);
    stream.on("close", () => this.streams.delete(stream));
  }

  check(): void {
    if (this.streams.size === 0) return;
    try {
      this.announce(this.readToken());
    } catch {
      // The store is locked or gone. The next check, or the client's next request, will tell.
    }
  }

  private ping(): void {
    this.check();
    for (const stream of this.streams) this.send(stream, "ping");
  }

  private announce(token: string): void {
    if (token === this.token) return;
    this.token = token;
    for (const stream of this.streams) this.send(stream, "refresh");
  }

  private send(stream: ServerResponse, event: "refresh" | "ping"): void {
    const timestamp = event === "refresh" ? seconds(new Date().toISOString()) : undefined;
    stream.write(
      `id: ${this.token}\nevent: ${event}\ndata: ${JSON.stringify({ change_token: this.token, timestamp })}\n\n`,
    );
  }
}
