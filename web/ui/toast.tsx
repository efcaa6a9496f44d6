import clsx from "clsx";
import { X } from "lucide-react";
import { create } from "zustand";
import { Button, IconButton } from "./button.tsx";

interface Toast {
  id: number;
  message: string;
  /** A failure stays until it is dismissed. */
  failure?: boolean;
  action?: { label: string; run: () => void };
}

const SHOWN_MS = 6000;
const useToasts = create<Toast[]>(() => []);
let lastId = 0;

const dismiss = (id: number) => useToasts.setState((toasts) => toasts.filter((other) => other.id !== id), true);

export function toast(message: string, options: Pick<Toast, "failure" | "action"> = {}): void {
  const id = ++lastId;
  const isKept = (other: Toast) => other.failure || other.id > id - 3;
  useToasts.setState((toasts) => [...toasts.filter(isKept), { id, message, ...options }], true);
  if (!options.failure) setTimeout(() => dismiss(id), SHOWN_MS);
}

export function Toasts() {
  const toasts = useToasts();
  return (
    <div
      role="status"
      className={clsx(
        "pointer-events-none fixed bottom-3 left-3 z-50 flex max-w-[min(24rem,calc(100vw-1.5rem))] flex-col gap-2",
        "max-lg:in-[body:has([aria-label=Selection])]:bottom-20",
        // Each verdict brings a toast, which must not cover the next one's buttons.
        "in-[body:has([data-verdict])]:right-3 in-[body:has([data-verdict])]:left-auto max-xl:in-[body:has([data-verdict])]:bottom-36",
      )}
    >
      {toasts.map(({ id, message, failure, action }) => (
        <div
          key={id}
          className={clsx(
            "pointer-events-auto flex items-center gap-1 rounded-lg border bg-raised py-1 pr-1 pl-3 shadow-overlay",
            failure && "text-danger",
          )}
        >
          <span className="grow whitespace-pre-line py-1">{message}</span>
          {action && (
            <Button
              variant="quiet"
              onClick={() => {
                dismiss(id);
                action.run();
              }}
            >
              {action.label}
            </Button>
          )}
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(id)} />
        </div>
      ))}
    </div>
  );
}
