import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { type Location, trackerFolder } from "./locate.ts";

const FEATURE = "sync_autosync";

const userSchema = z.object({ sync: z.object({ autosync: z.boolean() }) });
const projectSchema = z.object({ feature_flags: z.object({ [FEATURE]: z.boolean() }) });

export const settingsFiles = (location: Location, env: NodeJS.ProcessEnv) => ({
  user: join(env.HOME || homedir(), ".config/td/config.json"),
  project: join(trackerFolder(location), "config.json"),
});

/** To td, a missing or damaged file says nothing. */
function read<Settings>(path: string, schema: z.ZodType<Settings>): Settings | undefined {
  try {
    return schema.parse(JSON.parse(readFileSync(path, "utf8")));
  } catch {
    return undefined;
  }
}

const syncSwitch = z.stringbool({ truthy: ["1", "true"], falsy: ["0", "false"] });
const featureSwitch = z.stringbool({ truthy: ["1", "true", "on", "yes"], falsy: ["0", "false", "off", "no"] });
const ofSync = (text?: string) => syncSwitch.safeParse(text).data;
const ofFeature = (text?: string) => featureSwitch.safeParse(text?.trim()).data;
const listsFeature = (...lists: Array<string | undefined>) =>
  lists.some((list) => list?.split(",").some((name) => name.trim().toLowerCase() === FEATURE));

function featureInEnvironment(env: NodeJS.ProcessEnv): boolean | undefined {
  if (ofFeature(env.TD_DISABLE_EXPERIMENTAL)) return false;
  const own = ofFeature(env.TD_FEATURE_SYNC_AUTOSYNC);
  if (own !== undefined) return own;
  if (listsFeature(env.TD_DISABLE_FEATURE, env.TD_DISABLE_FEATURES)) return false;
  return listsFeature(env.TD_ENABLE_FEATURE, env.TD_ENABLE_FEATURES) || undefined;
}

/**
 * Whether one of the two switches is off that td's CLI heeds and `td serve` does not: the user's, and the project's
 * feature. No command tells the first. All of td's other conditions for a sync hold for both.
 */
export function isAutosyncOff(location: Location, env: NodeJS.ProcessEnv): boolean {
  if (location.tracker !== "td") return false;
  const { user, project } = settingsFiles(location, env);
  const everywhere =
    ofSync(env.TD_FEATURE_SYNC_AUTOSYNC) ?? ofSync(env.TD_SYNC_AUTO) ?? read(user, userSchema)?.sync.autosync;
  const here = featureInEnvironment(env) ?? read(project, projectSchema)?.feature_flags[FEATURE];
  return everywhere === false || here === false;
}
