import { z } from "zod";
import { WEB_SESSION_NAME } from "#shared/markers.ts";
import type { ScratchProject } from "#test/support/project.ts";
import type { Sandbox } from "#test/support/sandbox.ts";
import { Serve } from "#test/support/serve.ts";
import type { Tracker } from "#test/support/tracker.ts";

/** Operations and outcomes name things by order of creation, as `<td-3>` or `<ses_1>`. */
export type Operation = { agent: string; args: string[] } | { method: string; path: string; body?: object };

/** An outcome, flattened to a value for each path. */
export type Facts = Map<string, unknown>;

export const AGENTS = ["ann", "bob", "cy"];
export const FILES = ["a.ts", "b.ts"];

const NAMED_IDS = /\b(td-|ses_|bd-|cm-)[0-9a-f]{6,16}\b/g;
const OTHER_IDS = /\b(lg-|ho-|rv-|ws-|ifl_|dep_)[0-9a-f]{4,16}\b|\b[0-9a-f]{40}\b/g;
const TIMES = /\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)/g;
const WORDING = /^\.(\d+\.)?(message|error\.message|error\.details\.fields\.\d+\.(message|value|expected.*))$/;
/** Folders, the token's value, and rankings that are cut off among ties. */
const INCIDENTAL =
  /\.(database|repo_root|worktree_\w+|change_token|activity|recent_handoffs|most_active_session|last_closed)$/;
/** Differences that docs/td-lite.md lists. */
const DEPARTURES = /\.(log_count|left_by_predecessor|issues_touched\.\d+)$/;
/** td exits 0 when these fail. */
const FAILS_QUIETLY = /^(update|dep add) /;
/** Lists whose order is history, and so has no ties. */
const ORDERED = /\.(logs|comments|handoffs|done|remaining|decisions|uncertain|labels|reviews)$|^$/;

/** td writes an empty list as null or as [], so neither leaves a fact. */
function flatten(value: unknown, path: string, facts: Facts): Facts {
  if ([WORDING, INCIDENTAL, DEPARTURES].some((pattern) => pattern.test(path))) return facts;
  if (typeof value !== "object") return facts.set(path, value);
  if (Array.isArray(value) && !ORDERED.test(path)) {
    const key = (item: unknown) =>
      /<\w+[-_]\d+>/.exec(JSON.stringify(item, ["id", "issue", "Issue", "issue_id", "depends_on_id"]))?.[0];
    const priorities = value.flatMap((item) => item?.priority ?? []);
    if (priorities.length > 0) facts.set(`${path}:order`, priorities.join());
    for (const [index, item] of value.entries())
      flatten(item, `${path}.${key(item) ?? index}${item?.depends_on_id ?? item?.file_path ?? ""}`, facts);
    return facts;
  }
  const entries = Object.entries(value ?? {});
  // td's reply leaves out what an epic frees by closing. The state shows it.
  const epicMoved = entries.some(
    ([key, item]) => /^(parent_status_updates|cascaded_parents)$/.test(key) && item?.length,
  );
  for (const [key, item] of entries)
    if (!(epicMoved && key.includes("unblocked"))) flatten(item, `${path}.${key}`, facts);
  return facts;
}

/** One tracker's project and server, on which operations are played. */
export class Player {
  private readonly names = new Map<string, string>();

  private constructor(
    private readonly project: ScratchProject,
    private readonly serve: Serve,
  ) {}

  static async start(sandbox: Sandbox, tracker: Tracker, policy: string): Promise<Player> {
    const project = await sandbox.project(`${tracker.kind}/project`, tracker);
    await project.commit("Add the sources", Object.fromEntries(FILES.map((name) => [name, name])));
    await project.td("feature", "set", "review_policy_mode", policy);
    const player = new Player(project, await Serve.start(project));
    for (const agent of AGENTS) await player.play({ agent, args: ["whoami"] });
    const sessions = z.object({ sessions: z.array(z.object({ id: z.string(), name: z.string() })) });
    const web = (await player.serve.data(sessions, "GET", "/sessions")).sessions.find(
      ({ name }) => name === WEB_SESSION_NAME,
    );
    player.named(web?.id ?? "");
    return player;
  }

  /** The outcome, with names for ids and without times. */
  async play(operation: Operation): Promise<{ outcome: unknown; facts: Facts }> {
    const ids = new Map([...this.names].map(([id, name]) => [name, id]));
    const real: Operation = JSON.parse(
      JSON.stringify(operation).replace(/<\w+[-_]\d+>/g, (name) => ids.get(name) ?? name),
    );
    const reply =
      "args" in real ? await this.run(real.agent, real.args) : await this.send(real.method, real.path, real.body);
    const outcome: unknown = JSON.parse(
      this.named(JSON.stringify(reply)).replace(OTHER_IDS, "ID").replace(TIMES, "TIME"),
    );
    return { outcome, facts: flatten(outcome, "", new Map()) };
  }

  /** The dependency's own id, which differs between trackers, is looked up by its two ends. */
  private async send(method: string, path: string, body?: object) {
    const [, waiting, blocker] = /^\/issues\/(.+)\/dependencies\/(.+)$/.exec(path) ?? [];
    const edge =
      waiting && (await this.serve.detail(waiting)).dependencies.find((each) => each.depends_on_id === blocker);
    return this.serve.send(method, blocker ? path.replace(/[^/]+$/, edge ? edge.dep_id : "dep_none") : path, body);
  }

  /** Of output that is no JSON, only the leading token is protocol. */
  private async run(agent: string, args: string[]) {
    const { code, stdout } = await this.project.as(agent).attempt([...args, "--json"]);
    if (FAILS_QUIETLY.test(args.join(" ")) && !/"updated"|ADDED/.test(stdout)) return { refused: true };
    try {
      const values: unknown[] = JSON.parse(`[${stdout.replace(/^([}\]])\n(?=[{[])/gm, "$1,")}]`);
      return { code, ...values.map((value) => (Array.isArray(value) ? { list: value } : value)) };
    } catch {
      return { code, token: /^[A-Z]{4,}/m.exec(stdout)?.[0] };
    }
  }

  private named(text: string): string {
    return text.replace(NAMED_IDS, (id, prefix: string) => {
      if (id === "td-000000") return id;
      const name =
        this.names.get(id) ?? `<${prefix}${[...this.names.keys()].filter((known) => known.startsWith(prefix)).length}>`;
      this.names.set(id, name);
      return name;
    });
  }
}

export function differences(onTd: Facts, onLite: Facts): string[] {
  return [...new Set([...onTd.keys(), ...onLite.keys()])]
    .filter((path) => onTd.get(path) !== onLite.get(path))
    .map((path) => `${path}: td ${JSON.stringify(onTd.get(path))}, td-lite ${JSON.stringify(onLite.get(path))}`);
}
