import { useEffect, useState } from "react";
import type { IssueRow } from "#web/live/store.ts";
import { toast } from "#web/ui/toast.tsx";
import type { Drop } from "./drops.ts";
import type { Cursor } from "./use-cursor.ts";

/** Carries out drops, and tells how they went: aloud, and a refusal on the card itself. */
export function useOutcome(cursor: Cursor) {
  const [said, say] = useState("");
  const [refusal, setRefusal] = useState<{ row: IssueRow; message: string }>();

  // The card may have left the board, or the user may have gone on to another.
  const unseen = refusal && refusal.row.key !== cursor.row?.key;
  useEffect(() => {
    if (!refusal || !unseen) return;
    toast(`${refusal.row.id}: ${refusal.message}`, { failure: true });
    setRefusal(undefined);
  }, [refusal, unseen]);

  /** `follow` scrolls to where the card ends up. */
  async function carryOut(row: IssueRow, drop: Drop | undefined, follow = false): Promise<void> {
    setRefusal(undefined);
    say("");
    try {
      if (drop && !drop.allowed) throw new Error(drop.text);
      const done = await drop?.run?.();
      say(done ? `Dropped ${row.id}. ${drop?.text}.` : `${row.id} stays where it was.`);
      if (follow) cursor.show();
    } catch (error) {
      setRefusal({ row, message: error instanceof Error ? error.message : String(error) });
      cursor.show();
    }
  }

  return { said, refusal, dismiss: () => setRefusal(undefined), carryOut };
}

export type Outcome = ReturnType<typeof useOutcome>;
