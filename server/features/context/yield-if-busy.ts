import { setImmediate } from "node:timers/promises";

const SLICE_MS = 8;
let sliceStart = 0;

/** Synchronous reads are several times quicker, so a scan uses them and calls this to let live updates through. */
export async function yieldIfBusy(): Promise<void> {
  if (performance.now() - sliceStart < SLICE_MS) return;
  await setImmediate();
  sliceStart = performance.now();
}
