import { execFile } from "node:child_process";
import { setImmediate } from "node:timers/promises";
import { z } from "zod";
import { childEnvironment } from "#shared/node/environment.ts";
import { Failure } from "#shared/node/failure.ts";
import { type ExportEntry, exportEntrySchema, type LinkedFile, linkedFileSchema, type Session } from "#shared/td.ts";
import type { Binaries } from "./binary.ts";
import type { Location } from "./locate.ts";

const OWN_SESSION_KEY = "td-tower";
const PARSE_BATCH = 500;

/** The web session, and the one that `/monitor` makes from the server's environment. */
export function isOwnSession({ agent_type }: Session): boolean {
  return agent_type === "web" || agent_type === `explicit_${OWN_SESSION_KEY}`;
}

/** Runs a tracker's executable in one project. The commands here have no HTTP route, and change no issue. */
export class TdCommands {
  constructor(
    readonly location: Location,
    private readonly binaries: Binaries,
    readonly environment: NodeJS.ProcessEnv,
    private readonly signal: AbortSignal,
  ) {}

  async invocation(args: string[], cwd = this.location.root) {
    const [file, ...leading] = await this.binaries.command(this.location.tracker);
    const env = { ...childEnvironment(this.environment), TD_SESSION_ID: OWN_SESSION_KEY };
    return { file, args: [...leading, ...args, "--work-dir", this.location.root], options: { cwd, env } };
  }

  /** `cwd` matters only to git figures, which td measures against the caller's checkout. */
  async text(command: string[], cwd?: string): Promise<string> {
    const { file, args, options } = await this.invocation(command, cwd);
    return new Promise((resolve, reject) => {
      const limits = { signal: this.signal, timeout: 120_000, maxBuffer: 500_000_000 };
      const child = execFile(file, args, { ...options, ...limits }, (error, stdout, stderr) => {
        if (!error) return resolve(stdout);
        const said = (stderr || stdout).trim().split("\n")[0];
        reject(new Failure("refused", `\`td ${command[0]}\` failed: ${said || error.message}`));
      });
      child.stdin?.end();
    });
  }

  async json<Schema extends z.ZodType>(command: string[], schema: Schema, cwd?: string): Promise<z.output<Schema>> {
    return schema.parse(JSON.parse(await this.text([...command, "--json"], cwd)));
  }

  async files(id: string): Promise<LinkedFile[]> {
    return (await this.json(["files", id], z.array(linkedFileSchema).nullable())) ?? [];
  }

  /** Every issue that is not deleted, in batches between which other work can run. */
  async *export(): AsyncGenerator<ExportEntry[]> {
    const entries = (await this.json(["export"], z.array(z.unknown()).nullable())) ?? [];
    while (entries.length > 0) {
      await setImmediate();
      yield entries.splice(0, PARSE_BATCH).map((entry) => this.withTrueLogs(exportEntrySchema.parse(entry)));
    }
  }

  /** So that td can import them, td-lite exports comments and reviews as logs. An issue's detail has them as they are. */
  private withTrueLogs(entry: ExportEntry): ExportEntry {
    if (this.location.tracker === "td") return entry;
    return { ...entry, logs: entry.logs.filter(({ type }) => type !== "comment" && type !== "review") };
  }

  /** Undefined until the executable has been found. */
  get version(): string | undefined {
    return this.binaries.version(this.location.tracker);
  }
}
