import { AlarmClock, EyeOff } from "lucide-react";
import { IconButton } from "#web/ui/button.tsx";
import { Picker } from "#web/ui/picker.tsx";
import type { Shortcut } from "#web/ui/shortcuts.ts";
import { HOUR } from "#web/ui/time.tsx";
import { toast } from "#web/ui/toast.tsx";
import type { Entry } from "./entries.ts";
import { DISMISSED, snooze } from "./snoozes.ts";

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
function snoozeOrDismiss(entry: Entry, onDone: () => void, span?: string): void {
  onDone();
  snooze(entry, SNOOZES[span ?? ""]?.() ?? DISMISSED);
  const message = span ? `Snoozed ${entry.id} ${span}, unless it changes.` : `Dismissed ${entry.id} until it changes.`;
  toast(message, { action: { label: "Undo", run: () => snooze(entry, 0) } });
}

export function snoozeShortcuts(entry: Entry | undefined, onDone: () => void): Shortcut[] {
  return [
    { keys: ["z"], label: "Snooze for an hour", run: () => entry && snoozeOrDismiss(entry, onDone, "for an hour") },
    { keys: ["d"], label: "Dismiss until it changes", run: () => entry && snoozeOrDismiss(entry, onDone) },
  ];
}

export function SnoozeControls({ entry, onDone = () => {} }: { entry: Entry; onDone?: () => void }) {
  return (
    <>
      <Picker
        icon={AlarmClock}
        label="Snooze"
        options={() => Object.keys(SNOOZES).map((span) => ({ value: span, label: `Snooze ${span}` }))}
        onPick={(span) => snoozeOrDismiss(entry, onDone, span)}
      />
      <IconButton icon={EyeOff} label="Dismiss until it changes" once onClick={() => snoozeOrDismiss(entry, onDone)} />
    </>
  );
}
