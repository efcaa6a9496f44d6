import { useEffect, useReducer } from "react";
import { useSelection } from "#web/list/triage/selection.ts";

function withKeys(kept: ReadonlySet<string>, keys: string[]): ReadonlySet<string> {
  return keys.every((key) => kept.has(key)) ? kept : new Set([...kept, ...keys]);
}

/** The cards that the user has moved, edited or selected. Wherever they end up, "Show more" does not hide them. */
export function useKept() {
  const [kept, keep] = useReducer(withKeys, new Set<string>());
  useEffect(() => useSelection.subscribe(({ keys }, before) => keys !== before.keys && keep([...keys])), []);
  return [kept, keep] as const;
}
