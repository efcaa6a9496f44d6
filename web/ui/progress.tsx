import { create } from "zustand";
import { Button } from "./button.tsx";

const idle = () => ({ settled: 0, total: 0, stopping: new AbortController() });
const useProgress = create(idle);

addEventListener("beforeunload", (event) => useProgress.getState().total > 1 && event.preventDefault());

/** Adds work to the one progress bar. Call `step` once for each piece; `stopped` aborts if the user stops it. */
export function trackProgress(pieces: number): { step: () => void; stopped: AbortSignal } {
  useProgress.setState(({ total }) => ({ total: total + pieces }));
  return {
    step: () => useProgress.setState(({ settled, total }) => (settled + 1 < total ? { settled: settled + 1 } : idle())),
    stopped: useProgress.getState().stopping.signal,
  };
}

function stop(): void {
  useProgress.getState().stopping.abort(new Error("You stopped before its turn."));
  useProgress.setState({ stopping: new AbortController() });
}

export function Progress() {
  const { settled, total } = useProgress();
  if (total < 3) return null;
  return (
    <div className="fixed top-3 left-1/2 z-40 flex -translate-x-1/2 items-center gap-3 whitespace-nowrap rounded-lg border bg-raised py-1 pr-1 pl-3 shadow-overlay">
      <progress aria-label="Saving" className="w-32" value={settled} max={total} />
      <span className="tabular-nums">
        {settled} of {total}
      </span>
      <Button variant="quiet" onClick={stop}>
        Stop
      </Button>
    </div>
  );
}
