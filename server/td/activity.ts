import { z } from "zod";
import { type Activity, issueSchema } from "#shared/td.ts";

/** `/monitor` lists this many entries, and has no paging. */
const WINDOW = 50;
const REMEMBERED = 20 * WINDOW;

const subjectSchema = z.object({ id: z.string(), issue_id: z.string(), depends_on_id: z.string() }).partial();

/** td sends the row that an action is about as JSON inside a string. */
export function rowIn<Row>(json: string, schema: z.ZodType<Row>): Row | undefined {
  try {
    return schema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}

/** An approval's row wraps the issue. */
const issueRowSchema = z.union([issueSchema, z.object({ issue: issueSchema }).transform(({ issue }) => issue)]);

/** For an action on an issue: how it found and left it. */
export const issuesIn = ({ previous_data, new_data }: Activity) => ({
  before: rowIn(previous_data, issueRowSchema),
  after: rowIn(new_data, issueRowSchema),
});

export const subjectOf = (entry: Activity) => rowIn(entry.new_data || entry.previous_data, subjectSchema) ?? {};

/** An action's own `issue_id` is an issue's id only when the action is about an issue. */
export function issuesNamedBy(entry: Activity): string[] {
  const { issue_id, depends_on_id } =
    entry.type !== "action" || entry.entity_type === "issue" ? { ...entry, depends_on_id: "" } : subjectOf(entry);
  return [issue_id ?? "", depends_on_id ?? ""].filter(Boolean);
}

const keyOf = (entry: Activity) => `${entry.type} ${entry.entity_id}`;

export interface NewActivity {
  /** Oldest first, as td lists them: each log and comment comes with a copy of type `action`. */
  entries: Activity[];
  /** The first reading, whose entries may be of any age. */
  initial: boolean;
  /** More happened than td lists. What is missing arrives as changes to the history. */
  overflowed: boolean;
}

/** Tells what is new in each reading of td's activity list, and whether anything slipped past. */
export class ActivityCursor {
  private readonly known = new Set<string>();
  /** The change token counts actions. This is how far the ones that we saw account for it. */
  private accounted?: number;

  /** The tokens are those from just before and just after the list was read. */
  advance(newestFirst: Activity[], tokenBefore: number, tokenAfter: number): NewActivity {
    const entries = newestFirst.filter((entry) => !this.known.has(keyOf(entry))).reverse();
    const initial = this.accounted === undefined;
    const accounted = (this.accounted ?? tokenAfter) + entries.filter((entry) => entry.type === "action").length;
    const overflowed = !initial && (entries.length >= WINDOW || accounted < tokenBefore);
    this.accounted = overflowed ? tokenAfter : Math.min(accounted, tokenAfter);
    for (const entry of entries) this.known.add(keyOf(entry));
    for (const key of this.known) {
      if (this.known.size <= REMEMBERED) break;
      this.known.delete(key);
    }
    return { entries, initial, overflowed };
  }
}
