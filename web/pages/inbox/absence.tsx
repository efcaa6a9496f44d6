import { X } from "lucide-react";
import { useEffect, useState } from "react";
import type { ProjectInfo } from "#shared/protocol.ts";
import { IssueLine } from "#web/issue/open-issue.tsx";
import { useItems } from "#web/live/hooks.ts";
import { useLive } from "#web/live/store.ts";
import { readStored, writeStored } from "#web/live/stored.ts";
import { IconButton } from "#web/ui/button.tsx";
import { Ago, MINUTE } from "#web/ui/time.tsx";

const LOOKED = "inbox:looked";
const ABSENCE = 15 * MINUTE;
const NOTE_EVERY_MS = 10_000;
const MOST_LISTED = 30;

interface Absence {
  from: number;
  to: number;
}

/** The user's latest absence from the inbox. Only a key or the pointer shows them present: a tab can stay up all night. */
export function useAbsence(): [Absence | undefined, () => void] {
  const [absence, setAbsence] = useState<Absence>();
  // Until then the last look is not known.
  const synced = useLive((state) => state.synced);
  useEffect(() => {
    if (!synced) return;
    const look = () => {
      const [from, to] = [Number(readStored(LOOKED)), Date.now()];
      if (document.hidden || to - from < NOTE_EVERY_MS) return;
      if (from > 0 && to - from >= ABSENCE) setAbsence({ from, to });
      writeStored(LOOKED, String(to));
    };
    look();
    const listening = new AbortController();
    for (const type of ["visibilitychange", "pointermove", "keydown"]) document.addEventListener(type, look, listening);
    return () => listening.abort();
  }, [synced]);
  return [absence, () => setAbsence(undefined)];
}

interface SummaryProps {
  absence: Absence;
  projects: ProjectInfo[];
  onClose: () => void;
}

export function AbsenceSummary({ absence: { from, to }, projects, onClose }: SummaryProps) {
  const rows = useItems("rows", projects);
  const during = (time: number | null) => time !== null && time > from && time <= to;
  const items = useItems("inbox", projects).filter(({ since }) => during(since));
  const groups = Object.entries({
    finished: rows.filter(({ status, closed }) => status === "closed" && during(closed)),
    submitted: items.filter(({ kind }) => kind === "review"),
    blocked: items.filter(({ kind }) => kind === "blocked" || kind === "blocker"),
  }).filter(([, issues]) => issues.length > 0);
  if (groups.length === 0) return null;

  return (
    <section
      aria-label="Since you last looked"
      className="flex shrink-0 items-start gap-2 border-b bg-accent-soft py-1.5 pr-3 pl-4"
    >
      <details className="min-w-0 grow">
        <summary className="py-1">
          Since you last looked, <Ago time={from} />:{" "}
          <strong className="font-semibold">
            {groups.map(([name, issues]) => `${issues.length} ${name}`).join(", ")}
          </strong>
        </summary>
        <div className="max-h-[35vh] overflow-y-auto">
          {groups.map(([name, issues]) => (
            <div key={name} className="mt-1">
              <h2 className="font-medium text-muted text-xs capitalize">{name}</h2>
              {issues.slice(0, MOST_LISTED).map((issue) => (
                <IssueLine key={issue.key} issue={issue} />
              ))}
              {issues.length > MOST_LISTED && (
                <p className="px-1.5 text-muted">and {issues.length - MOST_LISTED} more</p>
              )}
            </div>
          ))}
        </div>
      </details>
      <IconButton icon={X} label="Close the summary" onClick={onClose} />
    </section>
  );
}
