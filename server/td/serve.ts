import { type ChildProcess, spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { Failure } from "#shared/node/failure.ts";
import { isRunning } from "#shared/node/process.ts";
import { sessionsSchema } from "#shared/td.ts";
import { isAutosyncOff } from "./autosync.ts";
import type { TdCommands } from "./commands.ts";
import type { Location } from "./locate.ts";
import { type Address, discardPortFile, isCopied, readPortFile, runningServer } from "./port-file.ts";
import { servesFolder } from "./proof.ts";
import { Refusal, Transport, Wedged } from "./transport.ts";

const START_TIMEOUT = 20_000;
const PROBE_TIMEOUT = 3000;
const STOP_GRACE = 1000;

export interface Ownership {
  /** The same in every run, so that a server left behind by a killed dashboard is recognised. */
  token: string;
  /** Whether another dashboard is running, to which a server with our token would belong. */
  isShared(): boolean;
  /** The projects on show, of which this one may be a copy. */
  neighbours(): Location[];
}

async function untilStopped<Result>(transport: Transport, signal: AbortSignal | undefined, ask: () => Promise<Result>) {
  const onStop = () => transport.end(signal?.reason);
  signal?.addEventListener("abort", onStop);
  return ask().finally(() => signal?.removeEventListener("abort", onStop));
}

function accepts(port: number, token?: string, signal?: AbortSignal): Promise<"yes" | "no" | "silent"> {
  const transport = new Transport(port, token);
  return untilStopped(transport, signal, () => transport.read("/v1/sessions", sessionsSchema, PROBE_TIMEOUT)).then(
    () => "yes",
    (error) => (error instanceof Refusal && error.status === 401 ? "no" : "silent"),
  );
}

async function terminate(pid: number, isAlive: () => boolean): Promise<void> {
  for (const signal of ["SIGTERM", "SIGKILL"]) {
    if (isAlive()) process.kill(pid, signal);
    for (const deadline = Date.now() + STOP_GRACE; isAlive() && Date.now() < deadline;) await sleep(5);
  }
}

/** Ends a project's server, provided that it was started with this token. */
export async function endOrphan(location: Location, token: string): Promise<void> {
  const address = runningServer(location);
  if (!address || (await accepts(address.port)) !== "no" || (await accepts(address.port, token)) !== "yes") return;
  await terminate(address.pid, () => isRunning(address.pid));
}

const hasNotExited = (child: ChildProcess) => child.exitCode === null && child.signalCode === null;

/** Finds or starts one project's `td serve`, and stops only what it started. */
export class Supervisor {
  private child?: ChildProcess;
  private borrowed?: Address;
  private wedged?: Address;
  private startedWithoutSync = false;

  constructor(
    private readonly commands: TdCommands,
    private readonly ownership: Ownership,
  ) {}

  /** The server in use, for a bug report. */
  get server(): { pid: number; ours: boolean } | undefined {
    const pid = this.child?.pid ?? this.borrowed?.pid;
    return pid ? { pid, ours: !this.borrowed } : undefined;
  }

  /** Whether our server was started under other sync settings than td's CLI would follow now. */
  get isOutdated(): boolean {
    const { location, environment } = this.commands;
    return !!this.child && this.startedWithoutSync !== isAutosyncOff(location, environment);
  }

  async connect(signal: AbortSignal): Promise<Transport> {
    const address = runningServer(this.commands.location);
    const transport = address && (await this.borrow(address, signal));
    signal.throwIfAborted();
    return transport ?? this.start(signal);
  }

  /** Call once the transport has ended: td lingers for ten seconds while an event stream is open. */
  async release(reason: unknown): Promise<void> {
    const { child } = this;
    if (reason instanceof Wedged) this.wedged = this.borrowed;
    this.child = this.borrowed = undefined;
    if (child?.pid) await terminate(child.pid, () => hasNotExited(child));
  }

  private async borrow(address: Address, signal: AbortSignal): Promise<Transport | undefined> {
    const { port, pid } = address;
    const { location } = this.commands;
    const { token, isShared, neighbours } = this.ownership;
    if (this.wedged?.pid === pid && this.wedged.port === port) {
      const danger = "It may show changes that it has not saved, and lock agents out";
      throw new Failure("offline", `A write failed inside td serve (pid ${pid}). ${danger}: stop that process.`);
    }
    const withoutToken = await accepts(port, undefined, signal);
    const withToken = withoutToken === "no" ? await accepts(port, token, signal) : withoutToken;
    if (withToken === "silent") return undefined;
    if (withToken === "no") {
      // It cannot be asked, and is sent nothing either way.
      if (isCopied(location, address, neighbours())) return void discardPortFile(location, address);
      const advice = "Stop that process, and td-tower will start its own.";
      throw new Failure("offline", `td serve (pid ${pid}) is running with someone else's token. ${advice}`);
    }
    if (withoutToken === "no" && !isShared()) {
      await terminate(pid, () => isRunning(pid));
      return undefined;
    }
    const transport = new Transport(port, withoutToken === "no" ? token : undefined);
    if (!(await untilStopped(transport, signal, () => servesFolder(this.commands, address, transport))))
      return void discardPortFile(location, address);
    this.borrowed = address;
    return transport;
  }

  private async start(signal: AbortSignal): Promise<Transport> {
    const { location, environment } = this.commands;
    const { token } = this.ownership;
    // File notices bring changes. The poll is for file systems that give none, and costs idle time.
    const flags = ["--addr", "127.0.0.1", "--interval", "5s"];
    // td takes its token only as a flag, which shows in the process list.
    const [tokenFlags, tokenVariable] =
      location.tracker === "td" ? [["--token", token]] : [[], { TD_LITE_TOKEN: token }];
    const { file, args, options } = await this.commands.invocation(["serve", ...flags, ...tokenFlags]);
    signal.throwIfAborted();
    this.startedWithoutSync = isAutosyncOff(location, environment);
    const env = { ...options.env, ...tokenVariable, ...(this.startedWithoutSync && { TD_SYNC_AUTO: "false" }) };
    const child = spawn(file, args, { ...options, env, stdio: ["ignore", "pipe", "pipe"] });
    this.child = child;
    let output = "";
    let closed = false;
    // td logs every request, and hangs when nobody reads that.
    const keep = (chunk: unknown) => {
      if (output.length < 4000) output += chunk;
    };
    child.stdout.on("data", keep);
    child.stderr.on("data", keep);
    child.on("error", keep).on("close", () => {
      closed = true;
    });

    for (const deadline = Date.now() + START_TIMEOUT; !closed && Date.now() < deadline; await sleep(5)) {
      signal.throwIfAborted();
      const address = readPortFile(location);
      if (address && address.pid === child.pid) return new Transport(address.port, token);
    }
    const lines = stripVTControlCharacters(output).replaceAll(token, "…").trim().split("\n");
    const cause = lines.find((line) => /error/i.test(line)) ?? lines[0];
    throw new Failure("offline", `td serve did not start: ${cause || "it gave no reason"}`);
  }
}
