import type { Option } from "#web/ui/option-list.tsx";
import { fold, toWords } from "#web/ui/words.tsx";

/**
 * Adds the option that clears a field, whose value is empty. Enter takes the first option, so it leads once its label
 * is being typed. Only the label's start counts: “par” is a search for “Parser”, and must not lead to “No parent”.
 */
export function withNone(label: string, search: string, others: Option[]): Option[] {
  const none = { value: "", label };
  const text = toWords(search).join(" ");
  if (!fold(label).startsWith(text)) return others;
  return text.length > 1 ? [none, ...others] : [...others, none];
}
