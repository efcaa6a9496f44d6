import { Command } from "cmdk";
import { Check } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { matchesAll, toWords } from "./words.tsx";

export interface Option {
  value: string;
  label: string;
  icon?: ReactNode;
  /** Shown dimly after the label, and searched with it. */
  hint?: string;
  selected?: boolean;
}

export interface OptionListProps {
  label: string;
  options: Option[];
  onPick: (value: string) => void;
  empty?: string;
}

const MAX_SHOWN = 100;

/** A search box over a list, of any length, that is worked by keyboard or pointer. */
export function OptionList({ label, options, onPick, empty = "Nothing matches." }: OptionListProps) {
  const [search, setSearch] = useState("");
  const matching = useMemo(() => {
    const words = toWords(search);
    return options.filter((option) => matchesAll(`${option.label} ${option.hint ?? ""}`, words));
  }, [options, search]);

  return (
    <Command label={label} shouldFilter={false} loop>
      <Command.Input
        value={search}
        onValueChange={setSearch}
        placeholder={`${label}…`}
        className="h-9 w-full border-b px-3 outline-none"
      />
      <Command.List className="max-h-80 overflow-y-auto p-1">
        {matching.slice(0, MAX_SHOWN).map((option) => (
          <Command.Item
            key={option.value}
            value={JSON.stringify(option.value)}
            onSelect={() => onPick(option.value)}
            aria-checked={option.selected}
            className="flex min-h-7 cursor-pointer items-center gap-2 rounded-md px-2 data-[selected=true]:bg-hover"
          >
            {option.icon}
            <span className="truncate">{option.label}</span>
            <span className="ml-auto max-w-1/2 shrink-0 truncate text-muted text-xs">{option.hint}</span>
            {option.selected && <Check className="text-accent" />}
          </Command.Item>
        ))}
      </Command.List>
      {matching.length === 0 && <p className="px-3 pb-3 text-muted">{empty}</p>}
      {matching.length > MAX_SHOWN && (
        <p className="border-t px-3 py-1.5 text-muted text-xs">{matching.length - MAX_SHOWN} more. Type to narrow.</p>
      )}
    </Command>
  );
}
