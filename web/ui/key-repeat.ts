import { isField } from "./fields.ts";

/** Safari throws at the 101st change of address in ten seconds, which a held key would reach in four. */
const ADDRESS_PACE_MS = 120;

let changed = Number.NEGATIVE_INFINITY;

function noteChange(): void {
  changed = performance.now();
}
// wouter sends these.
for (const type of ["pushState", "replaceState"]) addEventListener(type, noteChange);

function dropHastyRepeat(event: KeyboardEvent): void {
  if (event.repeat && performance.now() - changed < ADDRESS_PACE_MS && !isField(document.activeElement)) {
    event.preventDefault();
  }
}
addEventListener("keydown", dropHastyRepeat, true);
