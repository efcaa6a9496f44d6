import { timeMonday } from "d3-time";
import type { Row } from "#shared/protocol.ts";

/** A figure is the issues that it counts, so that it can lead to exactly those. */
export interface Figure<Item extends Row = Row> {
  /** Names it in the URL. */
  id: string;
  name: string;
  rows: Item[];
}

export const WEEKS = 10;
const DAY = 24 * 60 * 60_000;

const AGES = [
  { label: "< 1 d", name: "less than a day old", below: 1 },
  { label: "1–7 d", name: "1 to 7 days old", below: 7 },
  { label: "1–2 wk", name: "1 to 2 weeks old", below: 14 },
  { label: "2–4 wk", name: "2 to 4 weeks old", below: 28 },
  { label: "1–3 mo", name: "4 weeks to 3 months old", below: 91 },
  { label: "Older", name: "over 3 months old", below: Number.POSITIVE_INFINITY },
];

/** As `td ready` has it, epics and deferred issues included. */
export const isReady = (row: Row) => row.status === "open" && row.blockers.length === 0;

/** td leaves the time behind when an issue is reopened by an edit, and sets none when it is closed by one. */
const closingOf = (row: Row) => (row.status === "closed" ? row.closed : null);

/** The weeks up to this one; for a project in which all of those are empty, up to its last week with anything. */
export function byWeek<Item extends Row>(rows: Item[], now: number) {
  const latest = rows.reduce((time, row) => Math.max(time, row.created, closingOf(row) ?? 0), 0);
  const isDormant = latest > 0 && latest < +timeMonday.offset(timeMonday(new Date(now)), 1 - WEEKS);
  const end = timeMonday.offset(timeMonday(new Date(isDormant ? latest : now)));
  const weeks = timeMonday.range(timeMonday.offset(end, -WEEKS), end).map((monday) => {
    const day = monday.toLocaleDateString("sv");
    const name = `in the week of ${monday.toLocaleDateString("en", { dateStyle: "medium" })}`;
    const figure = (verb: string): Figure<Item> => ({
      id: `${verb}-${day}`.toLowerCase(),
      name: `${verb} ${name}`,
      rows: [],
    });
    return { start: +monday, day, created: figure("Created"), closed: figure("Closed") };
  });
  const [from, to] = [weeks[0]?.start ?? 0, +end];
  const weekOf = (time: number | null) =>
    time && time >= from && time < to ? weeks.findLast(({ start }) => start <= time) : undefined;
  for (const row of rows) {
    weekOf(row.created)?.created.rows.push(row);
    weekOf(closingOf(row))?.closed.rows.push(row);
  }
  return weeks;
}

export function byAge<Item extends Row>(unclosed: Item[], now: number) {
  const ages = AGES.map(({ name, ...age }, index) => ({
    ...age,
    id: `age-${index}`,
    name: `Unclosed and ${name}`,
    rows: [] as Item[],
  }));
  for (const row of unclosed) ages.find(({ below }) => now - row.created < below * DAY)?.rows.push(row);
  return ages;
}
