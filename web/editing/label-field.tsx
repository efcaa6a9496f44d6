import { Command } from "cmdk";
import { Tag, X } from "lucide-react";
import { useState } from "react";
import type { Edit } from "#shared/edits.ts";
import { chordOf } from "#web/ui/shortcuts.ts";
import { labelChoices, labelsIn } from "./labels.ts";

const MOST_OFFERED = 6;

interface LabelFieldProps {
  project: string;
  labels: string[];
  /** What has been typed and not yet added. The caller keeps it, so that it is never dropped. */
  text: string;
  onText: (text: string) => void;
  onEdit: (edit: Edit) => void;
}

/** An issue's labels, and a box that adds more, with completion. */
export function LabelField({ project, labels, text, onText, onEdit }: LabelFieldProps) {
  const [known, setKnown] = useState<string[]>();
  const choices = known && text.trim() ? labelChoices(text, known).slice(0, MOST_OFFERED) : [];

  function add(addLabels: string[]): void {
    onText("");
    onEdit({ addLabels });
  }

  return (
    <div className="flex flex-wrap items-center gap-1.5">
      {[...new Set(labels)].map((label) => (
        <span key={label} className="chip h-6 pr-0 text-ink">
          <span className="truncate">{label}</span>
          <button
            type="button"
            aria-label={`Remove label ${label}`}
            className="grid size-6 shrink-0 place-items-center rounded-full text-muted hover:text-ink"
            onClick={() => onEdit({ removeLabels: [label] })}
          >
            <X className="size-3" />
          </button>
        </span>
      ))}
      <Command
        label="Labels"
        shouldFilter={false}
        vimBindings={false}
        className="relative flex min-w-40 grow items-center"
      >
        <Tag className="pointer-events-none absolute left-2 text-muted" />
        <Command.Input
          value={text}
          onValueChange={onText}
          placeholder="Add labels"
          className="h-6 w-full rounded-md pr-2 pl-7 text-xs hover:bg-subtle"
          onFocus={() => setKnown(labelsIn([project]))}
          onBlur={() => setKnown(undefined)}
          onKeyDown={(event) => chordOf(event) === "Escape" && event.currentTarget.blur()}
          onPaste={(event) => {
            // A one-line box would turn the line ends of a pasted list into spaces.
            event.preventDefault();
            document.execCommand(
              "insertText",
              false,
              event.clipboardData
                .getData("text")
                .trim()
                .replace(/[\r\n]+/g, ", "),
            );
          }}
        />
        {text.trim() && !known && <span className="shrink-0 pl-2 text-warning text-xs">Not added yet</span>}
        <Command.List
          hidden={choices.length === 0}
          onMouseDown={(event) => event.preventDefault()}
          className="absolute top-7 left-0 z-10 w-64 max-w-full rounded-lg border bg-raised p-1 shadow-overlay"
        >
          {choices.map((choice) => (
            <Command.Item
              key={choice.join()}
              value={choice.join()}
              onSelect={() => add(choice)}
              className="cursor-pointer truncate rounded-md px-2 py-1 data-[selected=true]:bg-hover"
            >
              {choice.join(", ")}
            </Command.Item>
          ))}
        </Command.List>
      </Command>
    </div>
  );
}
