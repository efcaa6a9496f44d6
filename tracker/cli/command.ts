import { type Command, Option } from "commander";
import { Refusal } from "#tracker/operations/failure.ts";
import { flag, type OptionSpec, type Options, word } from "./options.ts";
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
  /** As in td, a command without arguments ignores stray words. This is for one that would then lose or harm something. */
  refusesWords?: boolean;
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

/** td also takes `--minor=false` and `-p=P1`, which commander does not know. */
const wasTyped = (argument: string) => process.argv.includes(argument);

function addOption(target: Command, key: string, { names, help, parse }: OptionSpec<unknown>): void {
  function add(option: Option): void {
    // All spellings fill one key, and --no-start is a switch like any other.
    option.attributeName = () => key;
    option.negate = false;
    target.addOption(option);
  }
  const spellings = names.split(" ");
  const shown = spellings.slice(0, spellings.findIndex((name) => name.startsWith("--")) + 1);
  const withoutEquals = (typed: string) =>
    spellings.some((name) => wasTyped(name + typed)) ? typed.replace(/^=/, "") : typed;
  for (const flags of [shown.join(", "), ...spellings.slice(shown.length)]) {
    const option = new Option(parse ? `${flags} <value>` : flags, help).hideHelp(
      !help || !flags.startsWith(shown.join(", ")),
    );
    add(parse ? option.argParser((typed, earlier) => parse(withoutEquals(typed), earlier)) : option);
  }
  for (const value of parse ? [] : [true, false]) {
    const spelled = `${shown.at(-1)}=${value}`;
    if (wasTyped(spelled)) add(new Option(spelled).preset(value).hideHelp());
  }
}

/** These may stand before or after the command, but are never taken out of another option's value. */
export function addGlobalOptions(target: Command): Command {
  addOption(target, "json", flag("--json", "print JSON"));
  addOption(target, "workDir", word("-w --work-dir", "the project's folder"));
  return target.enablePositionalOptions();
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
  const ignoresWords = !spec.usage.includes(" ") && !spec.refusesWords;
  target.allowExcessArguments(ignoresWords).action(async () => {
    const { json, format, workDir } = target.optsWithGlobals<{ json?: boolean; format?: string; workDir?: string }>();
    const shell = new Shell(workDir || process.env.TD_WORK_DIR || process.cwd(), json || format === "json", spec.codes);
    if (ignoresWords && target.args.length > 0)
      shell.warn(`${name} takes no arguments, so this is ignored: ${target.args.join(" ")}`);
    try {
      await run(shell, ignoresWords ? [] : target.args, target.opts());
    } catch (error) {
      shell.fail(error);
    }
  });
}
