import clsx from "clsx";
import { X } from "lucide-react";
import { toast as show, Toaster } from "sonner";

interface ToastOptions {
  /** A failure stays until it is dismissed. */
  failure?: boolean;
  action?: { label: string; run: () => void };
  /** Dismisses it when it aborts. */
  until?: AbortSignal;
}

export function toast(message: string, { failure, action, until }: ToastOptions = {}): void {
  const id = show(message, {
    duration: failure ? Number.POSITIVE_INFINITY : 6000,
    className: failure ? "text-danger" : undefined,
    action: action && { label: action.label, onClick: action.run },
  });
  until?.addEventListener("abort", () => show.dismiss(id));
}

const BUTTON = "h-7 shrink-0 rounded-md px-1.75 text-muted hover:bg-hover hover:text-ink";
const CLASS_NAMES = {
  toast: "flex w-full items-center gap-1 rounded-lg border bg-raised py-1 pr-1 pl-3 font-sans shadow-overlay",
  content: "grow whitespace-pre-line py-1",
  actionButton: `${BUTTON} font-medium`,
  closeButton: `${BUTTON} order-last`,
};

export function Toasts() {
  return (
    <Toaster
      position="bottom-left"
      offset={12}
      mobileOffset={12}
      gap={8}
      expand
      closeButton
      // The default, Alt-T, types a character on a Mac.
      hotkey={["F8"]}
      icons={{ close: <X /> }}
      toastOptions={{ unstyled: true, classNames: CLASS_NAMES, closeButtonAriaLabel: "Dismiss" }}
      className={clsx(
        "max-lg:in-[body:has([aria-label=Selection])]:bottom-20!",
        // Each verdict brings a toast, which must not cover the next one's buttons.
        "sm:in-[body:has([data-verdict])]:right-3 sm:in-[body:has([data-verdict])]:left-auto! max-xl:in-[body:has([data-verdict])]:bottom-36!",
      )}
    />
  );
}
