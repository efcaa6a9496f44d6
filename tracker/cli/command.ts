import { type Command, Option } from "commander";
import { Refusal } from "#tracker/operations/failure.ts";
import type { OptionSpec, Options } from "./options.ts";
import { type ErrorCodes, Shell } from "./shell.ts";

export interface CommandSpec<Specs = Record<string, OptionSpec<unknown>>> {
  /** Its name, its aliases after `|`, and its arguments: `create|add [title...]`. */
  usage: string;
  summary: string;
  details?: string;
  options?: Specs;
  codes?: ErrorCodes;
  subcommands?: CommandSpec[];
  hidden?: boolean;
  run?(shell: Shell, args: string[], options: Options<Specs>): void | Promise<void>;
}

/** Gives `run` the types of the command's own options. */
export function command<Specs extends Record<string, OptionSpec<unknown>>>(spec: CommandSpec<Specs>): CommandSpec {
  return spec as CommandSpec;
}

/** A command of td's that td-lite does not have. */
export function leftOut(name: string, hint = "--help"): CommandSpec {
  const run = () => {
    throw new Refusal("invalid", `'${name}' is a td command that td-lite leaves out`, hint);
  };
  return { usage: `${name.split(" ").at(-1)} [anything...]`, summary: "", hidden: true, run };
}

function addOption(target: Command, key: string, { names, help, parse }: OptionSpec<unknown>): void {
  const spellings = names.split(" ");
  const shown = spellings.slice(0, spellings.findIndex((name) => name.startsWith("--")) + 1);
  for (const flags of [shown.join(", "), ...spellings.slice(shown.length)]) {
    const option = new Option(parse ? `${flags} <value>` : flags, help).hideHelp(
      !help || !flags.startsWith(shown.join(", ")),
    );
    // All spellings fill one key, and --no-start is a switch like any other.
    option.attributeName = () => key;
    option.negate = false;
    target.addOption(parse ? option.argParser(parse) : option);
  }
}

/** These may stand before or after the command, but are never taken out of another option's value. */
export function addGlobalOptions(target: Command): Command {
  return target
    .enablePositionalOptions()
    .option("--json", "print JSON")
    .option("-w, --work-dir <folder>", "the project's folder");
}

export const namesOf = ({ usage }: CommandSpec) => usage.replace(/ .*/, "").split("|");

export function register(parent: Command, spec: CommandSpec): void {
  const [name = "", ...aliases] = namesOf(spec);
  const target = parent
    .command(spec.usage.replace(/^\S+/, name), { hidden: spec.hidden })
    .aliases(aliases)
    .description(spec.summary);
  for (const [key, option] of Object.entries(spec.options ?? {})) addOption(target, key, option);
  addGlobalOptions(target).allowUnknownOption(spec.hidden === true);
  if (spec.details) target.addHelpText("after", `\n${spec.details}`);
  for (const subcommand of spec.subcommands ?? []) register(target, subcommand);

  const { run } = spec;
  if (!run) return;
  target.action(async () => {
    const { json, format, workDir } = target.optsWithGlobals<{ json?: boolean; format?: string; workDir?: string }>();
    const shell = new Shell(workDir || process.env.TD_WORK_DIR || process.cwd(), json || format === "json", spec.codes);
    try {
      await run(shell, target.args, target.opts());
    } catch (error) {
      shell.fail(error);
    }
  });
}
