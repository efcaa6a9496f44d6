import type { Option } from "#web/ui/option-list.tsx";
import { DAY, dayOf } from "#web/ui/time.tsx";
import { fold, toWords } from "#web/ui/words.tsx";

/** Days are YYYY-MM-DD and reckoned in UTC, where none is longer than another. */
const toDay = (time: number) => new Date(time).toISOString().slice(0, 10);
const inDays = (count: number) => toDay(Date.parse(dayOf(Date.now())) + count * DAY);

const longDay = new Intl.DateTimeFormat("en", { timeZone: "UTC", dateStyle: "full" });
const toOption = (day: string): Option => ({ value: day, label: longDay.format(new Date(day)), hint: day });

const NEAR_DAYS = { Today: 0, Tomorrow: 1, "In a week": 7, "In two weeks": 14, "In 30 days": 30 };

/** The days that typed text may mean: `2027-03-05`, `+3d`, `2w`, or within a year `fri` and `mar 5`. */
function typedDays(typed: string): Option[] {
  const text = typed.trim().toLowerCase();
  const [, count, unit] = /^\+?(\d{1,4}) ?([dw])$/.exec(text) ?? [];
  if (count) return [toOption(inDays(Number(count) * (unit === "w" ? 7 : 1)))];

  const [, year, month = "", date = ""] = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/.exec(text) ?? [];
  if (year) {
    const day = `${year}-${month.padStart(2, "0")}-${date.padStart(2, "0")}`;
    return toDay(Date.parse(day) || 0) === day ? [toOption(day)] : [];
  }

  const words = toWords(text.replaceAll(",", " "));
  if (words.length === 0) return [];
  const fits = (word: string, part: string) =>
    /^\d/.test(word) ? part === String(Number.parseInt(word, 10)) : part.startsWith(word);
  return Array.from({ length: 366 }, (_, index) => toOption(inDays(index + 1)))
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
