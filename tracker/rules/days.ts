import { Refusal } from "./refusal.ts";

const WEEKDAYS = ["sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"];

/** Days are `YYYY-MM-DD` in the local time zone. Parts beyond their range roll over, as in `Date`. */
function day(year: number, month: number, date: number): string {
  return new Date(Date.UTC(year, month, date)).toISOString().slice(0, 10);
}

export function dayAfter(days: number, now = new Date()): string {
  return day(now.getFullYear(), now.getMonth(), now.getDate() + days);
}

export function isDay(text: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text) === true;
}

/** Reads a due or defer date as typed at the command line. */
export function parseDay(typed: string, now = new Date()): string {
  const text = typed.trim().toLowerCase();
  if (isDay(text)) return text;
  if (text === "today" || text === "tomorrow") return dayAfter(text === "today" ? 0 : 1, now);
  if (text === "next-month") return day(now.getFullYear(), now.getMonth() + 1, 1);

  const weekday = WEEKDAYS.indexOf(text === "next-week" ? "monday" : text);
  if (weekday >= 0) return dayAfter((weekday - now.getDay() + 7) % 7 || 7, now);

  const [, count, unit] = /^\+(\d{1,4})([dwm])$/.exec(text) ?? [];
  if (unit === "m") return day(now.getFullYear(), now.getMonth() + Number(count), now.getDate());
  if (unit) return dayAfter(Number(count) * (unit === "w" ? 7 : 1), now);
  throw new Refusal("invalid", `invalid date: ${typed} (use 2026-03-01, +7d, +2w, +1m, tomorrow or a weekday)`);
}
