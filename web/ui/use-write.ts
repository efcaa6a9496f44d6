import { notifyManager } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { toast } from "./toast.tsx";

/**
 * Follows the writes of one control, which shows `error` beside it. If the user has moved on by then, a toast shows it
 * instead, naming the `subject` and offering to `open` it again.
 */
export function useWrite(subject: string, open?: () => void) {
  const [underWay, setUnderWay] = useState(0);
  const [outcome, setOutcome] = useState<Error | "saved">();
  const isShown = useRef(false);
  useEffect(() => {
    isShown.current = true;
    return () => {
      isShown.current = false;
    };
  }, []);

  /** Resolves once the page shows the write's result, or with nothing if it was refused. */
  async function attempt<Result>(write: Promise<Result>): Promise<Result | undefined> {
    setOutcome(undefined);
    setUnderWay((count) => count + 1);
    let refusal: Error | undefined;
    const result = await write.catch((error: Error) => {
      refusal = error;
      return undefined;
    });
    await new Promise<void>((resolve) => notifyManager.schedule(resolve));
    setUnderWay((count) => count - 1);
    // Of writes that overlap, one that is saved must not hide another's refusal.
    setOutcome((earlier) => refusal ?? earlier ?? "saved");
    if (refusal && !isShown.current) {
      toast(`${subject}: ${refusal.message}`, { failure: true, action: open && { label: "Open", run: open } });
    }
    return result;
  }

  return {
    attempt,
    pending: underWay > 0,
    saved: outcome === "saved",
    error: outcome === "saved" ? undefined : outcome,
    forgetError: () => setOutcome(undefined),
  };
}
