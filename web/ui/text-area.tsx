import clsx from "clsx";
import type { ComponentProps } from "react";
import { KeepCaret } from "./keep-caret.tsx";
import { chordOf } from "./shortcuts.ts";

interface TextAreaProps extends Omit<ComponentProps<"textarea">, "onChange" | "onSubmit"> {
  label: string;
  value: string;
  onChange: (text: string) => void;
  /** Ctrl/Cmd-Enter. */
  onSubmit?: () => void;
}

/** Grows with its text. Escape leaves it, so that one-key shortcuts work again. */
export function TextArea({ label, onChange, onSubmit, className, ...rest }: TextAreaProps) {
  return (
    <KeepCaret className={clsx("text-area text-base", className)} data-text={rest.value || rest.placeholder}>
      <textarea
        aria-label={label}
        rows={1}
        className="field"
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={(event) => {
          const chord = chordOf(event);
          if (chord === "Escape") event.currentTarget.blur();
          if (chord === "mod+Enter" && onSubmit) {
            event.preventDefault();
            if (!event.repeat) onSubmit();
          }
        }}
        {...rest}
      />
    </KeepCaret>
  );
}
