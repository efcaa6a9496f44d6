import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import type { Sandbox } from "./sandbox.ts";
import { Tab } from "./tab.ts";

export const TD_TOWER = [process.execPath, fileURLToPath(new URL("../../dist/server/td-tower.cjs", import.meta.url))];
const LINK = /(http:\/\/127\.0\.0\.1:\d+)\/#key=([\w-]+)\n/;

export interface DashboardOptions {
  /** The sandbox's own folder, which is no project, unless given. */
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  /** Any free one, unless given. */
  port?: number;
  /** The built executable, unless given. */
  command?: string[];
}

/** A running td-tower, as built. */
export class Dashboard {
  readonly link: string;
  readonly port: number;
  readonly pid: number;
  private readonly tabs: Tab[] = [];

  constructor(
    private readonly child: ChildProcess,
    readonly origin: string,
    readonly secret: string,
    /** All that it has printed so far, on either stream. */
    readonly output: () => string,
  ) {
    this.link = `${origin}/#key=${secret}`;
    this.port = Number(new URL(origin).port);
    this.pid = child.pid ?? 0;
  }

  /** Sends the secret and a fresh idempotency key, unless `headers` replace them or, with undefined, drop them. */
  async request(method: string, path: string, body?: unknown, headers: Record<string, string | undefined> = {}) {
    const defaults = {
      authorization: `Bearer ${this.secret}`,
      "idempotency-key": crypto.randomUUID(),
      "content-type": body === undefined ? undefined : "application/json",
      // Node frames the body of a DELETE only when told to.
      "transfer-encoding": body !== undefined && method === "DELETE" ? "chunked" : undefined,
    };
    const sent = Object.fromEntries(Object.entries({ ...defaults, ...headers }).filter(([, value]) => value));
    const outgoing = request({ host: "127.0.0.1", port: this.port, method, path, headers: sent, agent: false });
    const [response] = await once(outgoing.end(typeof body === "string" ? body : JSON.stringify(body)), "response");
    outgoing.on("error", () => {});
    const content = await text(response);
    const isJson = response.headers["content-type"]?.includes("json");
    return { status: response.statusCode, headers: response.headers, body: isJson ? JSON.parse(content) : content };
  }

  /** The body of a request that must succeed. */
  async call(method: string, path: string, body?: unknown) {
    const reply = await this.request(method, path, body);
    if (reply.status !== 200) throw new Error(`${method} ${path}: ${reply.status} ${JSON.stringify(reply.body)}`);
    return reply.body;
  }

  /** Opens a socket, and waits for its snapshot. */
  async connect(headers: Record<string, string> = {}): Promise<Tab> {
    const tab = await Tab.open(this.origin, this.secret, headers);
    this.tabs.push(tab);
    return tab;
  }

  /** As by Ctrl-C. Resolves with the exit code. */
  stop(): Promise<number | null> {
    for (const tab of this.tabs) tab.close();
    return end(this.child, "SIGINT");
  }

  /** Leaves its trackers' servers behind, for the next start to take over. */
  async kill(): Promise<void> {
    await end(this.child, "SIGKILL");
  }
}

async function end(child: ChildProcess, signal: NodeJS.Signals): Promise<number | null> {
  if (child.exitCode === null && child.signalCode === null) {
    child.kill(signal);
    await once(child, "exit");
  }
  return child.exitCode;
}

/** Runs the built executable until the sandbox is disposed of, and waits for its link. */
export async function startDashboard(sandbox: Sandbox, args: string[], options: DashboardOptions = {}) {
  const { cwd = sandbox.path, env, port = 0, command = TD_TOWER } = options;
  const [file = "", ...leading] = command;
  const child = spawn(file, [...leading, "--port", String(port), "--no-open", ...args], {
    cwd,
    env: { ...sandbox.env, ...env },
    stdio: ["ignore", "pipe", "pipe"],
    // Its own process group, so that whatever it leaves behind can be ended too.
    detached: true,
  });
  sandbox.onDispose(async () => {
    // The shell behind `npm start` passes no signal on; a terminal's Ctrl-C goes to the whole group.
    if (file === "npm" && child.pid && child.exitCode === null) process.kill(-child.pid, "SIGINT");
    await end(child, "SIGINT");
    try {
      if (child.pid) process.kill(-child.pid, "SIGKILL");
    } catch {
      // Nothing was left.
    }
  });
  let output = "";
  return new Promise<Dashboard>((resolve, reject) => {
    const onOutput = (chunk: string) => {
      output += chunk;
      const [, origin, secret] = LINK.exec(output) ?? [];
      if (origin && secret) resolve(new Dashboard(child, origin, secret, () => output));
    };
    for (const stream of [child.stdout, child.stderr]) stream.setEncoding("utf8").on("data", onOutput);
    child.on("close", (code) => reject(new Error(`td-tower exited with ${code}:\n${output}`)));
  });
}
