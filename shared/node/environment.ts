import { devNull } from "node:os";
import { singleQuoted } from "#shared/shell.ts";

export type GitSettings = Array<[key: string, value: string]>;

/** An inherited session would make that agent look alive, and an inherited folder would be another project. */
const OF_THE_CALLER = /^(TD_(SESSION_ID|CONTEXT_ID|WORK_DIR)$|GIT_)/;
/** git's variables that say how it is installed and set up, and name no repository. */
const OF_THE_MACHINE = /^GIT_(CONFIG_|EXEC_PATH$|CEILING_DIRECTORIES$|DISCOVERY_ACROSS_FILESYSTEM$)/;

const QUIET_GIT: GitSettings = [
  ["core.fsmonitor", ""],
  ["core.hooksPath", devNull],
  // `git diff` would rewrite the index even when told to take no optional lock.
  ["diff.autoRefreshIndex", "false"],
];

/**
 * As git hands its `-c` options on. The first spelling works in every version, but cuts a key at its `=`.
 * Before 2.31 git refuses the second, so it never runs with a setting missing.
 */
const spell = ([key, value]: GitSettings[number]) =>
  key.includes("=") ? `${singleQuoted(key)}=${singleQuoted(value)}` : singleQuoted(`${key}=${value}`);

interface Needs {
  /** For a program that has to compare working files. It must see to the repository's filters itself. */
  index?: boolean;
  settings?: GitSettings;
}

/** The environment of every td and git that we start, in which neither changes a repository nor calls out. */
export function childEnvironment(given: NodeJS.ProcessEnv, { index, settings = [] }: Needs = {}): NodeJS.ProcessEnv {
  const inherited = Object.entries(given).filter(([name]) => !OF_THE_CALLER.test(name) || OF_THE_MACHINE.test(name));
  return {
    ...Object.fromEntries(inherited),
    GIT_CONFIG_PARAMETERS: [...QUIET_GIT, ...settings].map(spell).join(" "),
    GIT_OPTIONAL_LOCKS: "0",
    // td runs `git status` whenever it wants the branch's name, and shrugs off its failure. Without an index that
    // ends before it has passed a file through a filter, here or in a submodule.
    ...(!index && { GIT_INDEX_FILE: devNull }),
    // A partial clone would otherwise download the objects that it lacks.
    GIT_NO_LAZY_FETCH: "1",
    GIT_ALLOW_PROTOCOL: "",
    // td syncs before every command, even one that only reads.
    TD_SYNC_AUTO_START: "false",
    TD_ANALYTICS: "false",
    NO_COLOR: "1",
  };
}
