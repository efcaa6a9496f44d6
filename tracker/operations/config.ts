import { existsSync } from "node:fs";
import { join } from "node:path";
import { replaceFile } from "#shared/node/replace-file.ts";
import { REVIEW_POLICIES, type ReviewPolicy } from "#shared/vocabulary.ts";
import { readText } from "#tracker/host/files.ts";
import type { TitleLimits } from "#tracker/rules/fields.ts";
import { Refusal } from "#tracker/rules/refusal.ts";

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

/** Checked by hand, since loading zod would slow every command. A damaged file must not quietly open the gate. */
export function readConfigFile(folder: string) {
  const path = configPath(folder);
  const damaged = (why: string) => new Refusal("internal", `cannot read ${path}: ${why}`);
  let file: unknown;
  try {
    file = existsSync(path) ? JSON.parse(readText(path)) : {};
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

export function readConfig(folder: string): Config {
  const file = readConfigFile(folder);
  const [fromEnv, fromFile] = [process.env.TD_FEATURE_REVIEW_POLICY_MODE, file.feature_string_flags[POLICY_FEATURE]];
  return {
    policy: toPolicy(fromEnv || fromFile || "trusted"),
    policySource: fromEnv ? "env" : fromFile ? "config" : "default",
    titles: { min: file.title_min_length || 15, max: file.title_max_length || 200 },
  };
}

/** Undefined goes back to the default. */
export function setPolicy(folder: string, name: string | undefined): void {
  const file = readConfigFile(folder);
  file.feature_string_flags[POLICY_FEATURE] = name === undefined ? undefined : toPolicy(name);
  replaceFile(configPath(folder), `${JSON.stringify(file, null, 2)}\n`);
}
