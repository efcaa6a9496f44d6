import { isFormDraft } from "./draft-names.ts";

/** What is typed into a form, as opposed to chosen. */
const TEXT_FIELDS = ["text", "title", "description", "acceptance", "labelText", "name", "query"];

function mergeTexts(first: string, second: string, gap = "\n\n"): string {
  if (first.includes(second)) return first;
  return second.includes(first) ? second : first + gap + second;
}

/** Two versions of a draft that were written apart. No text of either is lost; `stored` comes first. */
export function mergeDrafts(name: string, stored: string, typed: string): string {
  if (!stored || !typed || !isFormDraft(name)) return mergeTexts(stored, typed);
  const [first, second]: Array<Record<string, unknown>> = [stored, typed].map((text) => JSON.parse(text));
  const form = { ...second, ...first };
  for (const field of TEXT_FIELDS.filter((field) => field in form)) {
    const isLong = /^(description|acceptance)/.test(field === "text" ? name : field);
    form[field] = mergeTexts(String(first?.[field] ?? ""), String(second?.[field] ?? ""), isLong ? "\n\n" : " ");
  }
  return JSON.stringify(form);
}
