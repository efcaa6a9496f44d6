export const byText = (a: string, b: string) => (a < b ? -1 : Number(a > b));

let collator: Intl.Collator | undefined;

/** As people sort names. Making the collator is slow enough to delay the first screen, so that waits for a need. */
export function byName(a: string, b: string): number {
  collator ??= new Intl.Collator(undefined, { numeric: true });
  return collator.compare(a, b);
}
