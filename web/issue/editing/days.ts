import type { Option } from "#web/ui/option-list.tsx";
import { DAY, dayOf } from "#web/ui/time.tsx";
import { fold, toWords } from "#web/ui/words.tsx";

/** Days are YYYY-MM-DD and reckoned in UTC, where none is longer than another. */
const toDay = (time: number) => new Date(time).toISOString().slice(0, 10);
const inDays = (count: number) => toDay(Date.parse(dayOf(Date.now())) + count * DAY);

const longDay = new Intl.DateTimeFormat("en", { timeZone: "UTC", dateStyle: "full" });
const toOption = (day: string): Option => ({ value: day, label: longDay.format(new Date(day)), hint: day });

const NEAR_DAYS = { Today: 0, Tomorrow: 1, "In a week": 7, "In two weeks": 14, "In 30 days": 30 };

function inMonths(count: number, date?: number): string {
  const now = new Date();
  return toDay(Date.UTC(now.getFullYear(), now.getMonth() + count, date ?? now.getDate()));
}

/** The days that typed text may mean: `2027-03-05`, `+3d`, `in 2 weeks`, `5 mar 2030`, or within a year `fri`. */
function typedDays(typed: string): Option[] {
  const text = typed.trim().toLowerCase();
  const [, count, unit = ""] = /^(?:\+|in )?(\d{1,4}) ?(d|days?|w|weeks?|m|months?)$/.exec(text) ?? [];
  if (unit.startsWith("m")) return [toOption(inMonths(Number(count)))];
  if (unit) return [toOption(inDays(Number(count) * (unit.startsWith("w") ? 7 : 1)))];
  // These two mean what they do to td.
  if (/^next[ -]month$/.test(text)) return [toOption(inMonths(1, 1))];
  if (/^next[ -]week$/.test(text)) return typedDays("monday");

  const [, year, month = "", date = ""] = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/.exec(text) ?? [];
  if (year) {
    const day = `${year}-${month.padStart(2, "0")}-${date.padStart(2, "0")}`;
    return toDay(Date.parse(day) || 0) === day ? [toOption(day)] : [];
  }

  const words = toWords(text.replace(/^next |,|(?<=[a-z])-|-(?=[a-z])/g, " "));
  if (words.length === 0) return [];
  // `3/5` is no number: it means different days in different countries, so none is offered.
  const fits = (word: string, part: string) =>
    /^\d+(st?|nd?|rd?|th?)?$/.test(word) ? part === String(Number.parseInt(word, 10)) : part.startsWith(word);
  const namedYear = words.find((word) => /^2\d{3}$/.test(word));
  // Today's date means today, but today's weekday means next week's.
  const first = Date.parse(namedYear ? `${namedYear}-01-01` : inDays(/\d/.test(text) ? 0 : 1));
  return Array.from({ length: 366 }, (_, index) => toOption(toDay(first + index * DAY)))
    .filter(({ label }) => words.every((word) => toWords(label.replaceAll(",", "")).some((part) => fits(word, part))))
    .slice(0, 12);
}

export function dayOptions(typed: string): Option[] {
  const near = Object.entries(NEAR_DAYS).map(([label, count]) => ({ ...toOption(inDays(count)), label }));
  const named = [...near, { value: "", label: "No date" }].filter(({ label }) =>
    fold(label).startsWith(fold(typed.trim())),
  );
  return [...named, ...typedDays(typed).filter((day) => named.every(({ value }) => value !== day.value))];
}
