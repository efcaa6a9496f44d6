import { useEffect, useState } from "react";

/** A tab in the background paints nothing, yet must count the inbox and send notifications. */
const LONGEST_WAIT_MS = 250;

/** Returns a function that calls it off. */
function afterPaint(run: () => void): () => void {
  const timers = [setTimeout(finish, LONGEST_WAIT_MS)];
  const frame = requestAnimationFrame(() => timers.push(setTimeout(finish)));
  function cancel(): void {
    cancelAnimationFrame(frame);
    for (const timer of timers) clearTimeout(timer);
  }
  function finish(): void {
    cancel();
    run();
  }
  return cancel;
}

/**
 * Turns true one painted frame after `wanted` does, and false with it. What it guards stays out of that first frame,
 * which React's deferred values do not promise.
 */
export function useAfterPaint(wanted = true): boolean {
  const [painted, setPainted] = useState(false);
  if (painted && !wanted) setPainted(false);
  useEffect(() => (wanted ? afterPaint(() => setPainted(true)) : undefined), [wanted]);
  return wanted && painted;
}

/** Follows `value` by one painted frame, so that a sum over all rows does not hold up the row that changed. */
export function useFrameLate<Value extends object>(value: Value): Value {
  const [late, setLate] = useState(value);
  // Never called off, or a stream of changes would keep it from ever catching up.
  useEffect(() => void afterPaint(() => setLate(value)), [value]);
  return late;
}
