import { toLabels } from "#shared/edits.ts";
import { itemsOf } from "#web/live/hooks.ts";
import { useLive } from "#web/live/store.ts";
import { fold } from "#web/ui/words.tsx";

/** The labels that these projects use, the commonest first. */
export function labelsIn(projects: string[]): string[] {
  const counts = new Map<string, number>();
  for (const project of projects) {
    for (const { labels } of itemsOf(useLive.getState(), "rows", project).values()) {
      for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
    }
  }
  return [...counts].sort((a, b) => b[1] - a[1]).map(([label]) => label);
}

/** The labels in typed text, each spelt as it already is, if it is known. */
export function typedLabels(typed: string, known: string[]): string[] {
  const spell = (label: string) =>
    known.includes(label) ? label : (known.find((other) => fold(other) === fold(label)) ?? label);
  return [...new Set(toLabels(typed).map(spell))];
}

/** Exactly what was typed comes first, so that Enter never adds anything else; then completions of its last label. */
export function labelChoices(typed: string, known: string[]): string[][] {
  const labels = typedLabels(typed, known);
  const last = labels.at(-1);
  if (!last) return known.map((label) => [label]);
  const completions = known.filter((label) => !labels.includes(label) && fold(label).includes(fold(last)));
  return [labels, ...completions.map((label) => [...labels.slice(0, -1), label])];
}
