import { useLayoutEffect, useRef, useState } from "react";
import type { IssueRow } from "#web/live/store.ts";
import { toast } from "#web/ui/toast.tsx";
import type { Drop } from "./drops.ts";
import type { BoardCursor } from "./use-board-cursor.ts";

/** Carries out drops, and tells how they went: aloud, and a refusal on the card itself. */
export function useDropResult(cursor: BoardCursor) {
  const [said, say] = useState("");
  const [refusal, setRefusal] = useState<{ row: IssueRow; message: string }>();

  // By the time td answers, the card may have left the board, or the user may have gone on to another.
  const inSight = useRef<string>(undefined);
  useLayoutEffect(() => {
    inSight.current = cursor.current?.row.key;
    return () => {
      inSight.current = undefined;
    };
  });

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
      const message = error instanceof Error ? error.message : String(error);
      if (inSight.current !== row.key) return toast(`${row.id}: ${message}`, { failure: true });
      setRefusal({ row, message });
      cursor.show();
    }
  }

  return { said, refusal, dismiss: () => setRefusal(undefined), carryOut };
}

export type DropResult = ReturnType<typeof useDropResult>;
