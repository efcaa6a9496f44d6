import clsx from "clsx";
import type { ComponentProps } from "react";
import type { IconComponent } from "./icons.tsx";

const VARIANTS = {
  primary: "bg-accent-solid text-on-accent hover:brightness-110",
  secondary: "border bg-raised hover:bg-hover",
  danger: "border bg-raised text-danger hover:bg-danger-soft",
  quiet: "text-muted hover:bg-hover hover:text-ink aria-expanded:bg-hover aria-pressed:bg-hover aria-pressed:text-ink",
};

export interface ButtonProps extends ComponentProps<"button"> {
  variant?: keyof typeof VARIANTS;
  icon?: IconComponent;
  /** Ignores the second click of a double click, which could land on whatever the first one put there. */
  once?: boolean;
}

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
      onClick={(event) => (once && event.detail > 1 ? event.preventDefault() : onClick?.(event))}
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

export function IconButton({ label, ...rest }: ButtonProps & { icon: IconComponent; label: string }) {
  return <Button variant="quiet" aria-label={label} title={label} {...rest} />;
}
