import { useEffect, useState } from "react";

/**
 * Turns true one painted frame after `wanted` does, and false with it. What it guards stays out of that first frame,
 * which React's deferred values do not promise.
 */
export function useAfterPaint(wanted = true): boolean {
  const [painted, setPainted] = useState(false);
  if (painted && !wanted) setPainted(false);
  useEffect(() => {
    if (!wanted) return;
    let timer: number | undefined;
    const frame = requestAnimationFrame(() => {
      timer = window.setTimeout(() => setPainted(true));
    });
    return () => {
      cancelAnimationFrame(frame);
      clearTimeout(timer);
    };
  }, [wanted]);
  return wanted && painted;
}
