import { create } from "zustand";

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const useTick = create(() => 0);
setInterval(() => useTick.setState((tick) => tick + 1, true), 10_000);

/** Something derived from the present time. The component renders again only when the result changes. */
export function useClock<Result extends string | number | boolean>(derive: (now: number) => Result): Result {
  // Whole seconds, so that two readings within one render agree.
  return useTick(() => derive(Math.floor(Date.now() / 1000) * 1000));
}

const UNITS = [
  [365 * DAY, "yr"],
  [30 * DAY, "mo"],
  [DAY, "d"],
  [HOUR, "h"],
  [MINUTE, "min"],
] as const;

export function formatDuration(ms: number): string {
  const unit = UNITS.find(([length]) => ms >= length);
  return unit ? `${Math.floor(ms / unit[0])} ${unit[1]}` : "under a minute";
}

const formatAgo = (ms: number) => (ms < MINUTE ? "just now" : `${formatDuration(ms)} ago`);

/** "4 min ago", ageing by itself, with the exact time a hover away. */
export function Ago({ time, className }: { time: number | string; className?: string }) {
  const date = new Date(time);
  const text = useClock((now) => formatAgo(now - date.getTime()));
  if (!(date.getTime() > 0)) return null;
  return (
    <time
      dateTime={date.toISOString()}
      className={className}
      // Formatting a date is slow enough to matter in a scrolling list.
      onPointerEnter={(event) => event.currentTarget.setAttribute("title", date.toLocaleString())}
    >
      {text}
    </time>
  );
}

/** The local calendar day as YYYY-MM-DD. */
export function dayOf(time: number): string {
  return new Date(time - new Date(time).getTimezoneOffset() * MINUTE).toISOString().slice(0, 10);
}
