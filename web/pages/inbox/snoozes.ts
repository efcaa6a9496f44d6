import { useMemo } from "react";
import { useStoredValues, writeStored } from "#web/live/stored.ts";

/** Snoozed and dismissed entries. A snooze holds until its time is up or the entry's stamp changes. */

interface Snoozable {
  key: string;
  kind: string;
  stamp: string;
}

/** A dismissal is a snooze without an end. */
export const DISMISSED = Number.MAX_SAFE_INTEGER;

const nameOf = ({ key, kind }: Snoozable) => `${kind} ${key}`;

/** A time in the past brings the entry back. */
export function snooze(entry: Snoozable, until: number): void {
  writeStored(`snooze:${nameOf(entry)}`, until > Date.now() ? `${until} ${entry.stamp}` : "");
}

export function useIsSnoozed(): (entry: Snoozable, now: number) => boolean {
  const values = useStoredValues("snooze:");
  return useMemo(() => {
    const snoozes = new Map(values);
    return (entry, now) => {
      const [, until, stamp] = /^(\d+) (.*)$/s.exec(snoozes.get(nameOf(entry)) ?? "") ?? [];
      return Number(until) > now && (entry.stamp === stamp || entry.stamp === "");
    };
  }, [values]);
}
