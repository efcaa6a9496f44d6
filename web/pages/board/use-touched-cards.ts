import { useEffect, useReducer } from "react";
import { useSelection } from "#web/list/triage/selection.ts";

function withKeys(touched: ReadonlySet<string>, keys: string[]): ReadonlySet<string> {
  return keys.every((key) => touched.has(key)) ? touched : new Set([...touched, ...keys]);
}

/** The cards that the user has moved, edited or selected. Wherever they end up, "Show more" does not hide them. */
export function useTouchedCards() {
  const [touched, touch] = useReducer(withKeys, new Set<string>());
  useEffect(() => useSelection.subscribe(({ keys }, before) => keys !== before.keys && touch([...keys])), []);
  return [touched, touch] as const;
}
