import { QueryError } from "./tokens.ts";

/** A span of time in milliseconds, without its end: a whole local day, or a single instant. */
export interface Period {
  start: number;
  end: number;
}

const instant = (time: number): Period => ({ start: time, end: time + 1 });

function day(year: number, month: number, date: number): Period {
  return { start: new Date(year, month, date).getTime(), end: new Date(year, month, date + 1).getTime() };
}

export function parsePeriod(text: string, now: Date): Period {
  const [year, month, date] = [now.getFullYear(), now.getMonth(), now.getDate()];
  const monday = date - ((now.getDay() + 6) % 7);
  const named = new Map([
    ["today", day(year, month, date)],
    ["yesterday", day(year, month, date - 1)],
    ["this_week", day(year, month, monday)],
    ["last_week", day(year, month, monday - 7)],
    ["this_month", day(year, month, 1)],
    ["last_month", day(year, month - 1, 1)],
  ]).get(text.toLowerCase());
  if (named) return named;

  const [, offset, unit] = /^([+-]?\d{1,5})([hdwm])$/.exec(text) ?? [];
  if (unit === "h") return instant(now.getTime() + Number(offset) * 3_600_000);
  if (unit === "m") return day(year, month + Number(offset), date);
  if (unit) return day(year, month, date + Number(offset) * (unit === "w" ? 7 : 1));

  const [, calendarDay, time] = /^(\d{4}-\d\d-\d\d)([T ]\d\d:\d\d.*)?$/.exec(text) ?? [];
  const parsed = new Date(time ? text : `${calendarDay}T00:00`);
  if (!calendarDay || Number.isNaN(parsed.getTime())) {
    throw new QueryError(`invalid date: ${text} (use 2026-01-31, -7d, today or a quoted time)`);
  }
  return time ? instant(parsed.getTime()) : day(parsed.getFullYear(), parsed.getMonth(), parsed.getDate());
}
