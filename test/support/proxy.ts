import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { createServer, type IncomingMessage, request, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer, text } from "node:stream/consumers";
import type { ScratchProject } from "./project.ts";
import { portFilePath, Serve, TOKEN } from "./serve.ts";

export type Fault =
  /** The tracker never hears of the request. */
  | "lose request"
  /** The same, once this has happened. */
  | { loseAfter: () => Promise<unknown> }
  /** The tracker acts on it, but its answer is lost. */
  | "lose reply"
  /** Answers in the tracker's place. */
  | { status: number; message: string }
  /** The request waits for this before it is forwarded. */
  | { delay: () => Promise<unknown> }
  | { rewrite: (body: string) => string };

/** A tracker's `serve` that the dashboard did not start, behind a proxy that records requests and injects faults. */
export class FaultProxy {
  /** Each as `METHOD /path?query`. */
  readonly requests: string[] = [];
  private readonly rules = new Set<{ pattern: RegExp; fault: Fault; times: number }>();

  private constructor(readonly serve: Serve) {}

  /** Start it before the dashboard, which then finds it through the port file. */
  static async start(project: ScratchProject, serveFlags: string[] = []): Promise<FaultProxy> {
    const proxy = new FaultProxy(await Serve.start(project, serveFlags));
    const server = createServer((incoming, outgoing) =>
      proxy.relay(incoming, outgoing).catch(() => outgoing.destroy()),
    );
    await once(server.listen(0, "127.0.0.1"), "listening");
    project.sandbox.onDispose(() => server.close().closeAllConnections());
    const { port } = server.address() as AddressInfo;
    await writeFile(portFilePath(project), JSON.stringify({ port, pid: proxy.serve.process.pid }));
    return proxy;
  }

  /** Applies to the next `times` requests that match. Returns a function that ends it sooner. */
  inject(pattern: RegExp, fault: Fault, times = 1): () => void {
    const rule = { pattern, fault, times };
    this.rules.add(rule);
    return () => this.rules.delete(rule);
  }

  private async relay(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    const { method, url: path } = incoming;
    const line = `${method} ${path}`;
    this.requests.push(line);
    const fault = [...this.rules].find((rule) => rule.pattern.test(line) && rule.times-- > 0)?.fault;
    const body = await buffer(incoming);
    if (fault === "lose request") throw new Error(fault);
    if (typeof fault === "object" && "loseAfter" in fault) {
      await fault.loseAfter();
      throw new Error("lose request");
    }
    if (typeof fault === "object" && "status" in fault) {
      const error = { code: "internal", message: fault.message };
      outgoing.writeHead(fault.status).end(JSON.stringify({ ok: false, error }));
      return;
    }
    if (typeof fault === "object" && "delay" in fault) await fault.delay();

    const headers = { ...incoming.headers, host: `127.0.0.1:${this.serve.port}`, authorization: `Bearer ${TOKEN}` };
    const forwarded = request({ host: "127.0.0.1", port: this.serve.port, method, path, headers, agent: false });
    forwarded.on("error", () => outgoing.destroy());
    outgoing.on("close", () => forwarded.destroy());
    const [reply] = await once(forwarded.end(body), "response");
    if (fault === "lose reply") throw new Error(fault);
    outgoing.writeHead(reply.statusCode, { "content-type": reply.headers["content-type"] });
    if (typeof fault === "object" && "rewrite" in fault) outgoing.end(fault.rewrite(await text(reply)));
    else reply.on("error", () => outgoing.destroy()).pipe(outgoing);
  }
}
