import { Command } from "cmdk";
import { Check } from "lucide-react";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { Kbd } from "./kbd.tsx";
import { fold, matchesAll, toWords } from "./words.tsx";

export interface Option {
  value: string;
  label: string;
  icon?: ReactNode;
  /** Shown dimly after the label, and searched with it. */
  hint?: string;
  selected?: boolean;
  /** The shortcut that does the same. */
  keys?: string;
}

export interface OptionListProps {
  label: string;
  options: Option[];
  /** Options that follow from the typed text. They come after the others that match it. */
  typed?: (search: string) => Option[];
  /** Keeps text that was typed and not used for the next time. */
  draft?: { text: string; set: (text: string) => void };
  /** The value that Enter takes before anything is typed, if not the first. */
  initial?: string;
  onPick: (value: string) => void;
  empty?: string;
}

const MAX_SHOWN = 100;

/** Enter takes the first, so a label that is the text, or starts with it, leads. */
function bestFirst(options: Option[], search: string): Option[] {
  const words = toWords(search);
  const text = words.join(" ");
  const rank = ({ label }: Option) =>
    [fold(label) === text, fold(label).startsWith(text), matchesAll(label, words), true].indexOf(true);
  const matching = options.filter((option) => matchesAll(`${option.label} ${option.hint ?? ""}`, words));
  return text ? matching.sort((a, b) => rank(a) - rank(b)) : matching;
}

/** A search box over a list, of any length, that is worked by keyboard or pointer. */
export function OptionList({
  label,
  options,
  typed,
  draft,
  initial,
  onPick,
  empty = "Nothing matches.",
}: OptionListProps) {
  const [search, setSearch] = useState(draft?.text ?? "");
  const matching = useMemo(() => [...bestFirst(options, search), ...(typed?.(search) ?? [])], [options, typed, search]);
  const list = useRef<HTMLDivElement>(null);

  return (
    <Command label={label} shouldFilter={false} loop defaultValue={JSON.stringify(initial)}>
      <Command.Input
        value={search}
        onValueChange={(text) => {
          setSearch(text);
          draft?.set(text);
          // cmdk moves its highlight to the first option, but scrolls to where the highlight was.
          requestAnimationFrame(() => list.current?.scrollTo(0, 0));
        }}
        onFocus={({ target }) => target.select()}
        placeholder={`${label}…`}
        className="h-9 w-full border-b px-3 outline-none"
      />
      <Command.List ref={list} className="max-h-80 overflow-y-auto p-1">
        {matching.slice(0, MAX_SHOWN).map((option) => (
          <Command.Item
            key={option.value}
            value={JSON.stringify(option.value)}
            onSelect={() => {
              draft?.set("");
              onPick(option.value);
            }}
            aria-checked={option.selected}
            className="flex min-h-7 cursor-pointer items-center gap-2 rounded-md px-2 data-[selected=true]:bg-hover"
          >
            {option.icon}
            <span className="truncate">{option.label}</span>
            <span className="ml-auto max-w-1/2 shrink-0 truncate text-muted text-xs">{option.hint}</span>
            {option.keys && <Kbd keys={option.keys} />}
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
