import { shellCaller } from "#tracker/host/caller.ts";
import { PROGRAM } from "#tracker/host/program.ts";
import { print } from "#tracker/host/stdout.ts";
import { asRefusal, type RefusalKind } from "#tracker/operations/failure.ts";
import { Project } from "#tracker/operations/project.ts";
import type { Change, View } from "#tracker/operations/view.ts";

/** Agents would rather wait than fail, and a large import holds the lock for seconds. */
const PATIENCE = 60_000;

/** td's error codes. A few commands have their own for some kinds. */
export type ErrorCodes = Partial<Record<RefusalKind, string>>;
const CODES: ErrorCodes = { not_found: "not_found", internal: "database_error" };

export type Lines = string | false | undefined | null | Lines[];

function flatten(lines: Lines): string[] {
  return Array.isArray(lines) ? lines.flatMap(flatten) : lines ? [lines] : [];
}

/** Stored text must not steer the terminal of whoever reads it. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
const harmless = (text: string) => text.replace(/[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]/g, "\ufffd");

/** One run of a command: its project, and where its output goes. */
export class Shell {
  private opened?: Project;
  /** From then on nothing counts as a failure, since the caller would repeat the change. */
  private saved = false;

  constructor(
    readonly workDir: string,
    readonly json: boolean,
    public codes: ErrorCodes = {},
  ) {}

  get project(): Project {
    this.opened ??= Project.open(this.workDir, shellCaller, PATIENCE, this.warn);
    return this.opened;
  }

  read = <Result>(body: (view: View) => Result) => this.project.read(body);
  visit = <Result>(body: (view: View) => Result) => this.project.visit(body);
  write = <Result>(body: (change: Change) => Result) => this.noteSaved(this.project.write(body));
  writeUnseen = <Result>(body: (change: Change) => Result) => this.noteSaved(this.project.writeUnseen(body));

  /** Prints the lines, or with --json the data. Like td, some commands have no JSON form. */
  say = (lines: Lines, data?: unknown): void => {
    const text = this.json && data !== undefined ? JSON.stringify(data, null, 2) : flatten(lines).join("\n");
    const { saved } = this;
    if (!text) return;
    print(`${process.stdout.isTTY ? harmless(text) : text}\n`, (cause) => {
      if (saved) return this.warn(`the change is saved, but the output is cut short: ${cause}`);
      process.stderr.write(`ERROR: the output is cut short: ${cause}\n`);
      process.exitCode = 1;
    });
  };

  warn = (message: string): void => {
    process.stderr.write(`Warning: ${message}\n`);
  };

  fail = (error: unknown): void => {
    const { kind, message, hint } = asRefusal(error);
    if (this.saved) {
      this.warn(`the change is saved, but then this failed: ${message}`);
      return;
    }
    const text = hint ? `${message}\nTry: ${PROGRAM} ${hint}` : message;
    const code = this.codes[kind] ?? CODES[kind] ?? "invalid_input";
    if (this.json) this.say(JSON.stringify({ error: { code, message: text } }));
    else process.stderr.write(`ERROR: ${text}\n`);
    process.exitCode = 1;
  };

  /** Goes on past a failure, and returns how many succeeded. */
  each = (ids: string[], body: (id: string) => void): number => {
    let succeeded = 0;
    for (const id of ids) {
      this.saved = false;
      try {
        body(id);
        succeeded++;
      } catch (error) {
        this.fail(error);
      }
    }
    return succeeded;
  };

  private noteSaved<Result>(result: Result): Result {
    this.saved = true;
    return result;
  }
}
