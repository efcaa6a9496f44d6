import { useState } from "react";
import { Button, type ButtonProps } from "./button.tsx";
import type { Option, OptionListProps } from "./option-list.tsx";
import { OptionPopover } from "./option-popover.tsx";

interface PickerProps extends ButtonProps {
  label: string;
  /** Called only while the list is open. */
  options: () => Option[];
  typed?: OptionListProps["typed"];
  onPick: (value: string) => void;
  /** Stays open after a pick. */
  multiple?: boolean;
  empty?: string;
}

/** A button that opens a searchable list. */
export function Picker({ label, options, typed, onPick, multiple, empty, ...button }: PickerProps) {
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  return (
    <>
      <Button
        variant="quiet"
        title={label}
        aria-label={button.children ? undefined : label}
        aria-haspopup="dialog"
        aria-expanded={anchor !== null}
        onClick={(event) => setAnchor(anchor ? null : event.currentTarget)}
        {...button}
      />
      {anchor && (
        <OptionPopover
          anchor={anchor}
          label={label}
          options={options()}
          typed={typed}
          empty={empty}
          onClose={() => setAnchor(null)}
          onPick={(value) => {
            if (!multiple) setAnchor(null);
            onPick(value);
          }}
        />
      )}
    </>
  );
}
