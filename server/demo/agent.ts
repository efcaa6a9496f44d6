import type { Checkout } from "./checkout.ts";
import type { Step } from "./script.ts";

const HANDOFF_FLAGS = { done: "--done", remaining: "--remaining", decisions: "--decision", uncertain: "--uncertain" };

/** A simulated agent. Like a real one, it has only the tracker's CLI and git. */
export class Agent {
  /** Oldest first; there is one for each context. */
  readonly sessions: string[] = [];

  constructor(
    readonly name: string,
    private readonly checkout: Checkout,
  ) {}

  td(...args: string[]): Promise<string> {
    return this.checkout.td(this.name, ...args);
  }

  async json(...args: string[]): Promise<unknown> {
    return JSON.parse(await this.td(...args, "--json"));
  }

  async nameSession(): Promise<void> {
    const [id = ""] = /ses_[0-9a-f]+/.exec(await this.td("session", this.name)) ?? [];
    this.sessions.push(id);
  }

  async perform(step: Exclude<Step, { kind: "commit" }>, id: string): Promise<unknown> {
    switch (step.kind) {
      case "log":
        return this.td("log", id, step.message, "--type", step.type);
      case "comment":
        return this.td("comment", id, step.text);
      case "handoff": {
        const lists: Record<string, string[]> = step.lists;
        const flags = Object.entries(HANDOFF_FLAGS).flatMap(
          ([list, flag]) => lists[list]?.flatMap((item) => [flag, item]) ?? [],
        );
        return this.td("handoff", id, ...flags);
      }
      case "new-context":
        await this.td("usage", "--new-session", "--quiet");
        return this.nameSession();
    }
  }
}
