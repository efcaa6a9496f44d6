import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps, MouseEvent } from "react";
import { pressWasStray } from "./deliberate.ts";

const VARIANTS = {
  primary: "bg-accent-solid text-on-accent hover:brightness-110",
  secondary: "border bg-raised hover:bg-hover",
  danger: "border bg-raised text-danger hover:bg-danger-soft",
  quiet: "text-muted hover:bg-hover hover:text-ink aria-expanded:bg-hover aria-pressed:bg-hover aria-pressed:text-ink",
};

export interface ButtonProps extends ComponentProps<"button"> {
  variant?: keyof typeof VARIANTS;
  icon?: LucideIcon;
  /** Ignores a click that may have been meant for what was there before: a double click's second, or a stray one. */
  once?: boolean;
}

/** A key's click counts as none. */
const isMeant = ({ detail: clicks }: MouseEvent) => clicks === 0 || (clicks === 1 && !pressWasStray());

export function Button({
  variant = "secondary",
  icon: Icon,
  once,
  onClick,
  className,
  children,
  ...rest
}: ButtonProps) {
  return (
    <button
      type="button"
      onClick={(event) => (once && !isMeant(event) ? event.preventDefault() : onClick?.(event))}
      className={clsx(
        "inline-flex h-7 shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md font-medium",
        "disabled:pointer-events-none disabled:opacity-50",
        children ? "px-2.5" : "w-7",
        VARIANTS[variant],
        className,
      )}
      {...rest}
    >
      {Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: ButtonProps & { icon: LucideIcon; label: string }) {
  return <Button variant="quiet" aria-label={label} title={label} {...rest} />;
}
