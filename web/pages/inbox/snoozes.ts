import { useQueries } from "@tanstack/react-query";
import { useEffect, useMemo } from "react";
import type { StoredName } from "#shared/stored.ts";
import { get } from "#web/live/request.ts";
import { readStored, storedNames, useStoredValues, writeStored } from "#web/live/stored.ts";

/** Snoozed and dismissed entries. A snooze holds until its time is up or anything about its issue changes. */

interface Snoozable {
  project: string;
  id: string;
  key: string;
  kind: string;
  stamp: string;
}

/** A dismissal is a snooze without an end. */
export const DISMISSED = Number.MAX_SAFE_INTEGER;
/** git sends no notice of a commit. */
const CHECK_CODE_EVERY = 3000;
const MOST_CHECKED = 200;

const nameOf = ({ key, kind }: Snoozable) => `${kind} ${key}`;
const storedName = (entry: Snoozable): StoredName => `snooze:${nameOf(entry)}`;

/** `code` is the digest of a review's commits, once git has told it. */
function parse(value = "") {
  const [until, stamp = "", code = ""] = value.split(" ");
  return { until: Number(until), stamp, code };
}

/** A time in the past brings the entry back. */
export function snooze(entry: Snoozable, until: number): void {
  // Those that have run out would pile up, and every page load reads them all.
  for (const name of storedNames("snooze:")) {
    if (parse(readStored(`snooze:${name}`)).until < Date.now()) writeStored(`snooze:${name}`, "");
  }
  writeStored(storedName(entry), until > Date.now() ? `${until} ${entry.stamp}` : "");
}

export function useIsSnoozed(): (entry: Snoozable, now: number) => boolean {
  const values = useStoredValues("snooze:");
  return useMemo(() => {
    const snoozes = new Map(values);
    return (entry, now) => {
      const { until, stamp } = parse(snoozes.get(nameOf(entry)));
      return until > now && (entry.stamp === "" || entry.stamp.startsWith(stamp));
    };
  }, [values]);
}

/** Completes snoozes with what was not known when they were made, and ends those whose code has changed. */
export function useSnoozeUpkeep(snoozed: Snoozable[]): void {
  const reviews = snoozed.filter(({ kind }) => kind === "review");
  const projects = [...new Set(reviews.map(({ project }) => project))];
  const codes = useQueries({
    queries: projects.map((project) => {
      const ids = reviews.flatMap((review) => (review.project === project ? review.id : [])).slice(0, MOST_CHECKED);
      return {
        queryKey: ["code-versions", project, ids.sort().join()],
        queryFn: () => get("GET /projects/:project/code-versions", { params: { project }, query: { ids: ids.join() } }),
        refetchInterval: CHECK_CODE_EVERY,
        refetchIntervalInBackground: true,
        gcTime: 0,
      };
    }),
  });
  useEffect(() => {
    for (const entry of snoozed) {
      const stored = readStored(storedName(entry));
      const { until, stamp, code } = parse(stored);
      const codeNow = codes[projects.indexOf(entry.project)]?.data?.[entry.id] ?? code;
      const value = code && code !== codeNow ? "" : `${until} ${entry.stamp || stamp} ${codeNow}`.trimEnd();
      if (stored && value !== stored.trimEnd()) writeStored(storedName(entry), value);
    }
  });
}
