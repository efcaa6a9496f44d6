import { existsSync } from "node:fs";
import { join } from "node:path";
import { codeOf, replaceFile } from "#shared/node/replace-file.ts";
import { spareFolder } from "#shared/node/spare.ts";
import { REVIEW_POLICIES, type ReviewPolicy } from "#shared/vocabulary.ts";
import { readText } from "#tracker/host/files.ts";
import type { TitleLimits } from "#tracker/rules/fields.ts";
import { Refusal } from "#tracker/rules/refusal.ts";
import { folderOf, protect } from "./spare.ts";

/** config.json has td's keys. It is read afresh for each operation, so an edit applies at once. */

export const POLICY_FEATURE = "review_policy_mode";
const CONFIG_VERSION = 1;

export interface Config {
  policy: ReviewPolicy;
  policySource: "env" | "config" | "default";
  titles: TitleLimits;
}

const configPath = (folder: string) => join(folder, "config.json");
const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** From the spare if `git clean` has just taken the project's own, since no file would mean the laxest policy. */
function configText(root: string): string {
  try {
    return readText(configPath(folderOf(root)));
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw error;
    const spare = spareFolder(root);
    return spare && existsSync(configPath(spare)) ? readText(configPath(spare)) : "{}";
  }
}

/** Checked by hand, since loading zod would slow every command. A damaged file must not quietly open the gate. */
export function readConfigFile(root: string) {
  const path = configPath(folderOf(root));
  const damaged = (why: string) => new Refusal("internal", `cannot read ${path}: ${why}`);
  let file: unknown;
  try {
    file = JSON.parse(configText(root));
  } catch (error) {
    throw damaged(String(error));
  }
  if (!isRecord(file)) throw damaged("it must hold a JSON object");
  const { version = CONFIG_VERSION, feature_string_flags = {}, title_min_length, title_max_length } = file;
  if (version !== CONFIG_VERSION) throw damaged(`its version is ${version}; upgrade td-lite`);
  if (!isRecord(feature_string_flags)) throw damaged("feature_string_flags must be an object");
  const limit = (value: unknown) => {
    if (value === undefined || typeof value === "number") return value;
    throw damaged("title_min_length and title_max_length must be numbers");
  };
  const limits = { title_min_length: limit(title_min_length), title_max_length: limit(title_max_length) };
  return { ...file, ...limits, version, feature_string_flags };
}

function toPolicy(name: unknown): ReviewPolicy {
  const policy = REVIEW_POLICIES.find((known) => known === String(name).trim().toLowerCase());
  if (policy) return policy;
  const message = `invalid ${POLICY_FEATURE}: ${name} (use ${REVIEW_POLICIES.join(", ")})`;
  throw new Refusal("invalid", message, `feature set ${POLICY_FEATURE} trusted`);
}

export function readConfig(root: string): Config {
  const file = readConfigFile(root);
  const [fromEnv, fromFile] = [process.env.TD_FEATURE_REVIEW_POLICY_MODE, file.feature_string_flags[POLICY_FEATURE]];
  return {
    policy: toPolicy(fromEnv || fromFile || "trusted"),
    policySource: fromEnv ? "env" : fromFile ? "config" : "default",
    titles: { min: file.title_min_length || 15, max: file.title_max_length || 200 },
  };
}

/** Undefined goes back to the default. */
export function setPolicy(root: string, name: string | undefined): void {
  const file = readConfigFile(root);
  file.feature_string_flags[POLICY_FEATURE] = name === undefined ? undefined : toPolicy(name);
  const text = `${JSON.stringify(file, null, 2)}\n`;
  // A clean between these two steps would bring the old settings back.
  do {
    replaceFile(configPath(folderOf(root)), text);
    protect(root);
  } while (configText(root) !== text);
}
