import { useEffect, useState } from "react";

/** A tab in the background paints nothing, yet must count the inbox and send notifications. */
const LONGEST_WAIT_MS = 250;

/**
 * Turns true one painted frame after `wanted` does, and false with it. What it guards stays out of that first frame,
 * which React's deferred values do not promise.
 */
export function useAfterPaint(wanted = true): boolean {
  const [painted, setPainted] = useState(false);
  if (painted && !wanted) setPainted(false);
  useEffect(() => {
    if (!wanted) return;
    const finish = () => setPainted(true);
    const timers = [setTimeout(finish, LONGEST_WAIT_MS)];
    const frame = requestAnimationFrame(() => timers.push(setTimeout(finish)));
    return () => {
      cancelAnimationFrame(frame);
      for (const timer of timers) clearTimeout(timer);
    };
  }, [wanted]);
  return wanted && painted;
}
