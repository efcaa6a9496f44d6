import { sha256 } from "#tracker/host/files.ts";

/** Six hex digits collide within a few thousand issues, so every id is checked against its table. */
export function freshId(table: { count(match: { id: string }): number }, prefix: string, digits = 8): string {
  const id =
    prefix +
    Math.floor(Math.random() * 16 ** digits)
      .toString(16)
      .padStart(digits, "0");
  return table.count({ id }) === 0 ? id : freshId(table, prefix, digits);
}

/** The id of a link between two things, the same wherever it is computed. */
export const linkId = (prefix: string, ...ends: string[]) => prefix + sha256(ends.join("|")).slice(0, 16);
