import { browserStorage } from "./browser-storage.ts";

/** Version 0.1.0 kept the user's state in localStorage, under today's names but for the snoozes. */

const PREFIX = "td-tower:v1:";
/** These still belong to the browser: see key.ts. */
const STAYING = ["key", "server-port"];

export interface OldItem {
  key: string;
  values: Array<{ name: string; value: string }>;
}

/** All were in one list, a line each: name, stamp and end, between tabs. */
function snoozesIn(list: string): OldItem["values"] {
  return list.split("\n").flatMap((line) => {
    const [name, stamp, until] = line.split("\t");
    return Number(until) > Date.now() ? { name: `snooze:${name}`, value: `${until} ${stamp}` } : [];
  });
}

export function readOldItems(): OldItem[] {
  return browserStorage.keys(PREFIX).flatMap((key) => {
    const [name, value] = [key.slice(PREFIX.length), browserStorage.get(key) ?? ""];
    if (STAYING.includes(name)) return [];
    return { key, values: name === "inbox:aside" ? snoozesIn(value) : [{ name, value }] };
  });
}
