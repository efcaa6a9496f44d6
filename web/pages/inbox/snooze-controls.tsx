import { AlarmClock, EyeOff } from "lucide-react";
import { IconButton } from "#web/ui/button.tsx";
import { Picker } from "#web/ui/picker.tsx";
import type { Shortcut } from "#web/ui/shortcuts.ts";
import { HOUR } from "#web/ui/time.tsx";
import { toast } from "#web/ui/toast.tsx";
import type { Entry } from "./entries.ts";
import { DISMISSED, setAside } from "./snoozes.ts";

function nineOClockIn(days: number): number {
  const date = new Date();
  date.setDate(date.getDate() + days);
  return date.setHours(9, 0, 0, 0);
}

const SNOOZES: Record<string, () => number> = {
  "for an hour": () => Date.now() + HOUR,
  "for four hours": () => Date.now() + 4 * HOUR,
  "until tomorrow morning": () => nineOClockIn(1),
  "for a week": () => nineOClockIn(7),
};

/** `span` is one of the snoozes; without it the entry is dismissed. */
function putAside(entry: Entry, onDone: () => void, span?: string): void {
  onDone();
  setAside(entry, SNOOZES[span ?? ""]?.() ?? DISMISSED);
  const message = span ? `Snoozed ${entry.id} ${span}, unless it changes.` : `Dismissed ${entry.id} until it changes.`;
  toast(message, { action: { label: "Undo", run: () => setAside(entry, 0) } });
}

export function asideShortcuts(entry: Entry | undefined, onDone: () => void): Shortcut[] {
  return [
    { keys: ["z"], label: "Snooze for an hour", run: () => entry && putAside(entry, onDone, "for an hour") },
    { keys: ["d"], label: "Dismiss until it changes", run: () => entry && putAside(entry, onDone) },
  ];
}

export function AsideControls({ entry, onDone = () => {} }: { entry: Entry; onDone?: () => void }) {
  return (
    <>
      <Picker
        icon={AlarmClock}
        label="Snooze"
        options={() => Object.keys(SNOOZES).map((span) => ({ value: span, label: `Snooze ${span}` }))}
        onPick={(span) => putAside(entry, onDone, span)}
      />
      <IconButton icon={EyeOff} label="Dismiss until it changes" once onClick={() => putAside(entry, onDone)} />
    </>
  );
}
