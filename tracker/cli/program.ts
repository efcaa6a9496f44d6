import { Command, CommanderError } from "commander";
import { PROGRAM } from "#tracker/host/program.ts";
import { Refusal } from "#tracker/operations/failure.ts";
import { boardCommand } from "./boards.ts";
import { addGlobalOptions, leftOut, namesOf, register } from "./command.ts";
import { editCommands } from "./edit.ts";
import { linkCommands } from "./links.ts";
import { listCommands } from "./lists.ts";
import { moveCommands } from "./moves.ts";
import { noteCommands } from "./notes.ts";
import { projectCommands, type Serve, VERSION_LINE } from "./project.ts";
import { sessionCommands } from "./session.ts";
import { Shell } from "./shell.ts";
import { showCommands } from "./show.ts";
import { transferCommands } from "./transfer.ts";
import { workSessionCommand } from "./work-sessions.ts";

/** With the nearest thing that td-lite has. */
const LEFT_OUT: Record<string, string | undefined> = {
  config: "feature list",
  note: 'comment <id> "..."',
  undo: "restore <id>",
  last: "list --sort updated -r",
  unlink: "files <id>",
  "blocked-by": "dep <id> --blocking",
  "check-handoff": "usage -q",
  monitor: "status",
  stats: "info",
  workflow: "usage",
  sync: undefined,
  errors: undefined,
  security: undefined,
  doctor: undefined,
  upgrade: undefined,
};

/** Commander's complaint, in the form of every other failure. */
function reportUsageError({ code, message }: CommanderError, commandName = ""): void {
  const dash =
    code === "commander.unknownOption" && / '-[^']*\s/.test(message)
      ? "\nPut -- before text that begins with a dash."
      : "";
  const hint = code === "commander.unknownCommand" ? "--help" : `${commandName} --help`.trim();
  new Shell("", process.argv.includes("--json")).fail(
    new Refusal("invalid", message.replace(/^error: /, "") + dash, hint),
  );
}

export async function runCli(serve: Serve): Promise<void> {
  // `print` reports its own failures, and a warning that nobody reads must not end the command.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

  const program = new Command(PROGRAM)
    .description("A small issue tracker for coding agents, with td's commands")
    .version(VERSION_LINE, "-v, --version")
    .configureOutput({ outputError() {} })
    .exitOverride();
  addGlobalOptions(program);
  const commands = [
    ...[sessionCommands, editCommands, listCommands, showCommands, moveCommands, noteCommands, linkCommands].flat(),
    ...[workSessionCommand, boardCommand, ...transferCommands, ...projectCommands(serve)],
    ...Object.entries(LEFT_OUT).map(([name, hint]) => leftOut(name, hint)),
  ];
  // Setting up every command takes longer than running one.
  const called = commands.find((spec) => namesOf(spec).includes(process.argv[2] ?? ""));
  for (const spec of called ? [called] : commands) register(program, spec);

  try {
    await program.parseAsync();
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.code === "commander.help") process.exitCode = error.exitCode;
    else if (error.exitCode !== 0) reportUsageError(error, program.args[0]);
  }
}
