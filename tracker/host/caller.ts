import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { WEB_SESSION_NAME } from "#shared/markers.ts";
import { childEnvironment } from "#shared/node/environment.ts";
import { type Checkout, readCheckout } from "./git.ts";

/** Who is calling. Callers with the same key share a session. */
export interface Caller {
  door: "cli" | "http";
  key: string;
  session: { name: string; branch: string; agent_type: string; agent_pid: number; context_id: string };
  checkout?: Checkout;
}

const AGENTS = ["claude", "cursor", "codex", "windsurf", "zed", "aider", "copilot", "gemini"];
const TERMINAL_VARIABLES = [
  "TMUX_PANE",
  "TERM_SESSION_ID",
  "STY",
  "WINDOWID",
  "KONSOLE_DBUS_SESSION",
  "GNOME_TERMINAL_SCREEN",
];
const MAX_ANCESTORS = 15;

/** /proc only saves starting `ps`, which slim containers also lack. */
function describeProcess(pid: number): { name: string; parent: number } | undefined {
  if (!existsSync("/proc/self/stat")) {
    const options = { env: childEnvironment(process.env), encoding: "utf8" } as const;
    const { stdout } = spawnSync("ps", ["-o", "ppid=,comm=", "-p", String(pid)], options);
    const [, parent, command] = /(\d+) +(.+)/.exec(stdout ?? "") ?? [];
    return command ? { name: basename(command), parent: Number(parent) } : undefined;
  }
  try {
    const [, name = "", parent] = /\((.*)\) \S (\d+)/s.exec(readFileSync(`/proc/${pid}/stat`, "utf8")) ?? [];
    return { name, parent: Number(parent) };
  } catch {
    // It has exited, or is hidden from this user.
    return undefined;
  }
}

function findAgent(): { type: string; pid: number } {
  const { TD_SESSION_ID, CURSOR_AGENT } = process.env;
  if (TD_SESSION_ID) return { type: `explicit_${TD_SESSION_ID.replace(/[^\w-]/gu, "_").slice(0, 32)}`, pid: 0 };
  if (CURSOR_AGENT) return { type: `cursor_${process.ppid}`, pid: process.ppid };

  for (let pid = process.ppid, depth = 0; pid > 0 && depth < MAX_ANCESTORS; depth++) {
    const ancestor = describeProcess(pid);
    const agent = AGENTS.find((name) => ancestor?.name.toLowerCase().includes(name));
    if (agent) return { type: `${agent === "claude" ? "claude-code" : agent}_${pid}`, pid };
    pid = ancestor?.parent ?? 0;
  }
  return { type: TERMINAL_VARIABLES.some((name) => process.env[name]) ? "terminal" : "unknown", pid: 0 };
}

function branchName(checkout?: Checkout): string {
  if (!checkout) return "default";
  return checkout.branch === "HEAD" ? `detached-${checkout.commit.slice(0, 8)}` : checkout.branch;
}

/** The agent or person at the command line: one session per agent, context, branch and worktree. */
export function shellCaller(): Caller {
  const { TD_CONTEXT_ID = "", TD_SESSION_ID } = process.env;
  const checkout = readCheckout(process.cwd());
  const agent = findAgent();
  const branch = branchName(checkout);
  const context_id = TD_SESSION_ID ? `explicit:${TD_SESSION_ID}` : TD_CONTEXT_ID;
  return {
    door: "cli",
    key: JSON.stringify([agent.type, TD_CONTEXT_ID, branch, checkout?.worktree ?? ""]),
    session: { name: "", branch, agent_type: agent.type, agent_pid: agent.pid, context_id },
    checkout,
  };
}

/** All HTTP clients share one session. */
export function webCaller(): Caller {
  const session = { name: WEB_SESSION_NAME, branch: "default", agent_type: "web", agent_pid: 0, context_id: "" };
  return {
    door: "http",
    key: "web",
    session,
    // Read when a new issue needs its branch, since a server outlives many checkouts.
    get checkout() {
      return readCheckout(process.cwd());
    },
  };
}
