import { isExists } from "date-fns";

/** The YYYY-MM-DD day that a due date or a deferral names, if any: td's import stores whatever text it is given. */
export function readDay(stored: string | null): string | undefined {
  if (!stored) return undefined;
  const [day, year, month, date] = /^(\d{4})-(\d\d)-(\d\d)(?=$|[T ])/.exec(stored) ?? [];
  return day && isExists(Number(year), Number(month) - 1, Number(date)) ? day : undefined;
}

/** A stored day in words, which are the same in every time zone; or as it is stored, if it cannot be read. */
export function formatDay(stored: string): string {
  const day = readDay(stored);
  if (!day) return stored;
  const year = day.startsWith(String(new Date().getFullYear())) ? undefined : "numeric";
  return new Date(day).toLocaleDateString("en", { timeZone: "UTC", month: "short", day: "numeric", year });
}
