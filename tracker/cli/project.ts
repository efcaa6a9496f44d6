import { VERSION } from "#shared/version.ts";
import { PROGRAM } from "#tracker/host/program.ts";
import { POLICY_FEATURE, setPolicy } from "#tracker/operations/config.ts";
import { Refusal } from "#tracker/operations/failure.ts";
import { Project } from "#tracker/operations/project.ts";
import { protect } from "#tracker/operations/spare.ts";
import { command } from "./command.ts";
import { count, duration, flag, type Options, word } from "./options.ts";
import type { Shell } from "./shell.ts";

/** It says td-lite under any name, so that a search for td can skip it. */
export const VERSION_LINE = `td-lite ${VERSION}`;

const AGENT_INSTRUCTIONS = `## Task tracking
Run \`${PROGRAM} usage --new-session\` at the start of each conversation, and after /clear. It says what to work on.
Use \`${PROGRAM} start <id>\`, then \`${PROGRAM} log "..."\` as you go, and \`${PROGRAM} handoff <id>\` before you stop.
Submit finished work with \`${PROGRAM} review <id>\`; another session approves it.`;

const init = command({
  usage: "init",
  summary: "set up a project here",
  run(shell) {
    const { existed } = Project.prepare(shell.workDir);
    shell.visit(() => {});
    const problem = protect(shell.project.root);
    if (problem) shell.warn(problem);
    const state = existed ? "Already set up:" : "INITIALIZED";
    shell.say(
      `${state} ${shell.project.folder} (ignored by git)\nAdd this to AGENTS.md or CLAUDE.md:\n\n${AGENT_INSTRUCTIONS}`,
    );
  },
});

function checkFeature(name = POLICY_FEATURE): void {
  if (name !== POLICY_FEATURE)
    throw new Refusal("invalid", `td-lite has no feature ${name}, only ${POLICY_FEATURE}`, "feature list");
}

function getFeature({ read, say }: Shell, [name]: string[]): void {
  checkFeature(name);
  const { policy, policySource } = read((view) => view.config);
  const listed = [{ name: POLICY_FEATURE, state: policy, source: policySource }];
  say(`${POLICY_FEATURE}=${policy} (source=${policySource})`, name ? undefined : listed);
}

function setFeature({ write, say, project }: Shell, [name, value]: string[]): void {
  checkFeature(name);
  // Under the write lock, so that it cannot slip past a move to td.
  write(() => setPolicy(project.root, value));
  say(`feature ${POLICY_FEATURE} ${value ? `set to ${value}` : "unset"}`);
}

const feature = command({
  usage: "feature",
  summary: `the review policy: ${POLICY_FEATURE} is trusted, delegated, balanced or strict`,
  subcommands: [
    command({ usage: "list", summary: "show it", run: getFeature }),
    command({ usage: "get <name>", summary: "show it", run: getFeature }),
    command({ usage: "set <name> <value>", summary: "set it for this project", run: setFeature }),
    command({ usage: "unset <name>", summary: "go back to trusted", run: setFeature }),
  ],
});

const SERVE_OPTIONS = {
  addr: word("-a --addr", "a loopback address (127.0.0.1)"),
  port: count("-p --port", "the port; by default any free one"),
  token: word("--token", "require this bearer token"),
  cors: word("--cors", "allow this one other origin"),
  interval: duration("--interval", "how often to look for changes to announce (2s)"),
};

export type Serve = (workDir: string, options: Options<typeof SERVE_OPTIONS>) => Promise<void>;

/** The HTTP door is passed in, so that only this command loads it. */
export const projectCommands = (serve: Serve) => [
  init,
  feature,
  command({
    usage: "serve",
    summary: "serve td's HTTP API",
    options: SERVE_OPTIONS,
    run: ({ workDir }, _, options) => serve(workDir, options),
  }),
  command({
    usage: "version",
    summary: "print the version",
    options: { short: flag("--short", "the number alone") },
    run: ({ say }, _, { short }) => say(short ? VERSION : VERSION_LINE),
  }),
];
