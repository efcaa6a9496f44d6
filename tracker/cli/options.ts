import { InvalidArgumentError } from "commander";
import { splitList } from "#tracker/operations/issues.ts";

/** One option of a command. `names` holds its spellings, with spaces between; the first long one is shown in help. */
export interface OptionSpec<Value> {
  names: string;
  help: string;
  /** Absent for a switch. */
  parse?(typed: string, earlier: Value | undefined): Value;
}

export type Options<Specs> = { [Name in keyof Specs]?: Specs[Name] extends OptionSpec<infer Value> ? Value : never };

const option =
  <Value>(parse?: OptionSpec<Value>["parse"]) =>
  (names: string, help: string): OptionSpec<Value> => ({ names, help, parse });

export const flag = option<boolean>();
export const word = option<string>((typed) => typed);
/** Given twice, or under two of its names, it keeps both texts. */
export const text = option<string>((typed, earlier) => [earlier, typed].filter(Boolean).join("\n"));
/** Repeats, and splits on commas. */
export const list = option<string[]>((typed, earlier = []) => splitList([...earlier, typed]));
/** Repeats, and does not split. */
export const items = option<string[]>((typed, earlier = []) => [...earlier, typed]);

export const count = option<number>((typed) => {
  if (!/^\d{1,9}$/.test(typed)) throw new InvalidArgumentError("Use a whole number.");
  return Number(typed);
});

const UNITS: Record<string, number> = { ms: 1, s: 1_000, m: 60_000, h: 3_600_000 };
const MAX_TIMER = 2 ** 31 - 1;

/** In milliseconds, from `250ms`, `2s` or `1h30m`. */
export const duration = option<number>((typed) => {
  const parts = [...typed.matchAll(/(\d*\.?\d+)(ms|s|m|h)/gy)];
  const total = parts.reduce((sum, [, amount, unit = ""]) => sum + Number(amount) * (UNITS[unit] ?? 0), 0);
  if (total === 0 || parts.map(([part]) => part).join("") !== typed)
    throw new InvalidArgumentError("Use a time such as 250ms or 2s.");
  return Math.min(total, MAX_TIMER);
});
