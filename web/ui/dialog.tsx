import clsx from "clsx";
import { X } from "lucide-react";
import { type MouseEvent, type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { IconButton } from "./button.tsx";

interface DialogProps {
  title: ReactNode;
  onClose: () => void;
  children: ReactNode;
  wide?: boolean;
  /** No heading or padding, for a dialog that is one list. The title still names it. */
  bare?: boolean;
}

/** The backdrop's events name the dialog as their target, and so do those of its padding. */
function isOnBackdrop({ target, currentTarget, clientX: x, clientY: y }: MouseEvent): boolean {
  if (target !== currentTarget) return false;
  const { left, right, top, bottom } = currentTarget.getBoundingClientRect();
  return x < left || x > right || y < top || y > bottom;
}

/** A modal dialog, open for as long as it is rendered. Focus goes to `[data-autofocus]`, else the first field. */
export function Dialog({ title, onClose, children, wide, bare }: DialogProps) {
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  // A selection that is dragged out of the dialog also ends in a click on the backdrop.
  const pressedBeside = useRef(false);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    const first = dialog?.querySelector("[data-autofocus]") ?? dialog?.querySelector("input, textarea");
    if (first instanceof HTMLElement) first.focus();
    return () => dialog?.close();
  }, []);

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape arrives as cancel
    <dialog
      ref={ref}
      aria-labelledby={titleId}
      onPointerDown={(event) => {
        pressedBeside.current = isOnBackdrop(event);
      }}
      onClick={(event) => pressedBeside.current && isOnBackdrop(event) && onClose()}
      onCancel={(event) => {
        event.preventDefault();
        event.stopPropagation();
        onClose();
      }}
      className={clsx(
        "mx-auto mt-[10vh] max-h-[80vh] w-[calc(100vw-1.5rem)] rounded-xl border bg-raised text-ink shadow-overlay",
        "backdrop:bg-[#00000059]",
        wide ? "max-w-2xl" : "max-w-md",
        !bare && "p-4",
      )}
    >
      <div className={bare ? "sr-only" : "mb-3 flex items-start justify-between gap-3"}>
        <h2 id={titleId} className="pt-0.5 font-semibold text-base">
          {title}
        </h2>
        {!bare && <IconButton icon={X} label="Close dialog" onClick={onClose} />}
      </div>
      {children}
    </dialog>
  );
}

export function DialogActions({ children }: { children: ReactNode }) {
  return <div className="mt-4 flex flex-wrap justify-end gap-2">{children}</div>;
}
