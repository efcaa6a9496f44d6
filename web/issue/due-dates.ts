import { readDay } from "#shared/days.ts";
import type { Row } from "#shared/protocol.ts";

/** `today` is a local YYYY-MM-DD day. */

export const isOverdue = (row: Pick<Row, "status" | "due_date">, today: string) =>
  row.status !== "closed" && (readDay(row.due_date) ?? today) < today;

export const isDeferred = (row: Pick<Row, "status" | "defer_until">, today: string) =>
  row.status !== "closed" && (readDay(row.defer_until) ?? today) > today;
