import { createHash, randomBytes } from "node:crypto";

/** Six hex digits collide within a few thousand issues, so every id is checked against its table. */
export function freshId(table: { count(match: { id: string }): number }, prefix: string, digits = 8): string {
  for (;;) {
    const id = prefix + randomBytes(digits / 2).toString("hex");
    if (table.count({ id }) === 0) return id;
  }
}

/** The id of a link between two things, the same wherever it is computed. */
export function linkId(prefix: string, ...ends: string[]): string {
  return prefix + createHash("sha256").update(ends.join("|")).digest("hex").slice(0, 16);
}
