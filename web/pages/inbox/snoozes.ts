import { useMemo } from "react";
import { readStored, useStored, writeStored } from "#web/live/stored.ts";

/** Snoozed and dismissed entries. A mark holds until its time is up or the entry's stamp changes. */

interface Markable {
  key: string;
  kind: string;
  stamp: string;
}
type Mark = [name: string, stamp: string, until: number];

const NAME = "inbox:aside";
const MAX_MARKS = 2000;
export const DISMISSED = Number.MAX_SAFE_INTEGER;

const nameOf = ({ key, kind }: Markable) => `${kind} ${key}`;

function parse(text: string): Mark[] {
  return text
    .split("\n")
    .map((line) => line.split("\t"))
    .map(([name = "", stamp = "", until]): Mark => [name, stamp, Number(until)])
    .filter(([, , until]) => until > Date.now());
}

/** A time in the past brings the entry back. */
export function snooze(entry: Markable, until: number): void {
  const others = parse(readStored(NAME)).filter(([name]) => name !== nameOf(entry));
  const marks = [...others.slice(-MAX_MARKS), [nameOf(entry), entry.stamp, until]];
  writeStored(NAME, marks.map((mark) => mark.join("\t")).join("\n"));
}

export function useIsSnoozed(): (entry: Markable, now: number) => boolean {
  const [text] = useStored(NAME);
  return useMemo(() => {
    const marks = new Map(parse(text).map(([name, stamp, until]) => [name, { stamp, until }]));
    return (entry, now) => {
      const mark = marks.get(nameOf(entry));
      return mark !== undefined && mark.until > now && (entry.stamp === mark.stamp || entry.stamp === "");
    };
  }, [text]);
}
