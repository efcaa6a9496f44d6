import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join, resolve } from "node:path";
import { childEnvironment } from "#shared/node/environment.ts";
import { Failure } from "#shared/node/failure.ts";
import { VERSION } from "#shared/version.ts";
import type { TrackerKind } from "#shared/vocabulary.ts";

/** An executable and the arguments that come before a command's own. */
export type Command = [string, ...string[]];

const INSTALL_PAGE = "https://github.com/marcus/td#installation";
const OLDEST_MINOR = 57;
const TD_LITE: Command = [process.execPath, join(import.meta.dirname, "../tracker/td-lite.cjs")];

const unusable = (message: string) => new Failure("offline", message, { link: INSTALL_PAGE });

function onPath(name: string): string[] {
  const file = process.platform === "win32" ? `${name}.exe` : name;
  return (process.env.PATH ?? "")
    .split(delimiter)
    .filter(isAbsolute)
    .map((folder) => join(folder, file))
    .filter(existsSync);
}

/** What `--version` says after "td version": a release number, or `dev` for a build from source. */
async function versionOf(path: string): Promise<string | undefined> {
  const stdout = await new Promise<string>((resolve) => {
    const options = { env: childEnvironment(process.env), timeout: 5000 };
    execFile(path, ["--version"], options, (_error, output) => resolve(output)).stdin?.end();
  }).catch(() => "");
  return stdout.includes("td-lite") ? undefined : /^td version v?(\S+)/m.exec(stdout)?.[1];
}

function isTooOld(version: string): boolean {
  const [release, minor] = /^0\.(\d+)\.\d+/.exec(version) ?? [];
  // Go calls an untagged build 0.0.0.
  return !!release && release !== "0.0.0" && Number(minor) < OLDEST_MINOR;
}

interface Found {
  path: string;
  version: string;
}

/** Finds the trackers' executables. A miss is not remembered, so installing td needs no restart. */
export class Binaries {
  private td?: Found;
  private finding?: Promise<Found>;

  /** `chosen` is the value of `--td`. */
  constructor(private readonly chosen?: string) {}

  async command(tracker: TrackerKind): Promise<Command> {
    if (tracker === "td-lite") return TD_LITE;
    if (!this.td || !existsSync(this.td.path)) {
      this.finding ??= this.findTd().finally(() => {
        this.finding = undefined;
      });
      this.td = await this.finding;
    }
    return [this.td.path];
  }

  version(tracker: TrackerKind): string | undefined {
    return tracker === "td-lite" ? VERSION : this.td?.version;
  }

  private async findTd(): Promise<Found> {
    const { chosen } = this;
    for (const path of chosen && /[\\/]/.test(chosen) ? [resolve(chosen)] : onPath(chosen ?? "td")) {
      const version = await versionOf(path);
      if (!version) continue;
      if (isTooOld(version)) throw unusable(`${path} is td v${version}; td-tower needs v0.${OLDEST_MINOR}.0 or newer.`);
      return { path, version };
    }
    throw unusable(
      chosen
        ? `--td names ${chosen}, which is not a td executable.`
        : "This project uses td, which is not on PATH. Install td, or name it with --td.",
    );
  }
}
