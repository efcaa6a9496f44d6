import { addDays, addMonths, addWeeks, nextMonday, startOfMonth } from "date-fns";
import { readDay } from "#shared/days.ts";
import type { Option } from "#web/ui/option-list.tsx";
import { dayOf } from "#web/ui/time.tsx";
import { fold, toWords } from "#web/ui/words.tsx";
import { withNone } from "./none-option.ts";

const longDay = new Intl.DateTimeFormat("en", { dateStyle: "full" });

function toOption(date: Date): Option {
  const day = dayOf(date.getTime());
  return { value: day, label: longDay.format(date), hint: day };
}

const NEAR_DAYS = { Today: 0, Tomorrow: 1, "In a week": 7, "In two weeks": 14, "In 30 days": 30 };

/** The days that typed text may mean: `2027-03-05`, `+3d`, `in 2 weeks`, `5 mar 2030`, or within a year `fri`. */
function typedDays(typed: string): Option[] {
  const now = new Date();
  const text = typed.trim().toLowerCase();
  const [, count, unit = ""] = /^(?:\+|in )?(\d{1,4}) ?(d|days?|w|weeks?|m|months?)$/.exec(text) ?? [];
  const add = unit.startsWith("m") ? addMonths : unit.startsWith("w") ? addWeeks : addDays;
  if (unit) return [toOption(add(now, Number(count)))];
  // These two mean what they do to td.
  if (/^next[ -]month$/.test(text)) return [toOption(startOfMonth(addMonths(now, 1)))];
  if (/^next[ -]week$/.test(text)) return [toOption(nextMonday(now))];

  const [, year, month = "", date = ""] = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/.exec(text) ?? [];
  if (year) {
    const day = readDay(`${year}-${month.padStart(2, "0")}-${date.padStart(2, "0")}`);
    return day ? [toOption(new Date(`${day}T12:00`))] : [];
  }

  const words = toWords(text.replace(/^next |,|(?<=[a-z])-|-(?=[a-z])/g, " "));
  if (words.length === 0) return [];
  // `3/5` is no number: it means different days in different countries, so none is offered.
  const fits = (word: string, part: string) =>
    /^\d+(st?|nd?|rd?|th?)?$/.test(word) ? part === String(Number.parseInt(word, 10)) : part.startsWith(word);
  const namedYear = words.find((word) => /^2\d{3}$/.test(word));
  // Today's date means today, but today's weekday means next week's.
  const first = namedYear ? new Date(Number(namedYear), 0) : addDays(now, /\d/.test(text) ? 0 : 1);
  return Array.from({ length: 366 }, (_, index) => toOption(addDays(first, index)))
    .filter(({ label }) => words.every((word) => toWords(label.replaceAll(",", "")).some((part) => fits(word, part))))
    .slice(0, 12);
}

export function dayOptions(typed: string): Option[] {
  const near = Object.entries(NEAR_DAYS)
    .filter(([label]) => fold(label).startsWith(fold(typed.trim())))
    .map(([label, count]) => ({ ...toOption(addDays(new Date(), count)), label }));
  const others = typedDays(typed).filter((day) => near.every(({ value }) => value !== day.value));
  return withNone("No date", typed, [...near, ...others]);
}
