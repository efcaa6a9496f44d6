import clsx from "clsx";
import { ChevronRight, MessageSquareQuote } from "lucide-react";
import { memo, useMemo, useState } from "react";
import type { ViewType } from "react-diff-view";
import type { FileDiff } from "#shared/review.ts";
import { Counts } from "#web/issue/code-size.tsx";
import { Button } from "#web/ui/button.tsx";
import { Kbd } from "#web/ui/kbd.tsx";
import { useShortcuts } from "#web/ui/shortcuts.ts";
import { ChunkView } from "./chunk.tsx";
import { chunksOf } from "./lines.ts";
import { type OnQuote, useLineSelection } from "./selection.ts";

const COLLAPSED = { binary: "Binary or over 5 MB", generated: "Generated", large: "Large" };

function QuoteButton({ run }: { run: () => void }) {
  useShortcuts("Review", [{ keys: ["q", "r"], label: "Quote the selected lines in the reason", run }]);
  return (
    <Button icon={MessageSquareQuote} className="mr-1 h-6" onClick={run}>
      Quote <Kbd keys="q" />
    </Button>
  );
}

interface FileProps {
  id: string;
  file: FileDiff;
  view: ViewType;
  first: boolean;
  uncommitted: boolean;
  onQuote: OnQuote;
}

export const FileView = memo(function FileView({ id, file, view, first, uncommitted, onQuote }: FileProps) {
  const [open, setOpen] = useState(!file.collapsed);
  const chunks = useMemo(() => (open ? chunksOf(file, view) : []), [file, view, open]);
  const selection = useLineSelection(file, onQuote);
  const tags = [
    uncommitted && "uncommitted",
    file.change !== "modified" && file.change,
    file.mode && `mode ${file.mode.slice(-3)}`,
    file.collapsed && COLLAPSED[file.collapsed],
  ].filter((tag) => typeof tag === "string");

  return (
    <section id={id} aria-label={file.path} className="overflow-clip rounded-lg border">
      <div className="sticky top-0 z-10 flex items-center bg-subtle">
        <button
          type="button"
          aria-expanded={open && file.hunks.length > 0}
          disabled={file.hunks.length === 0}
          onClick={() => setOpen(!open)}
          onKeyDown={open ? selection.onKeyDown : undefined}
          className="flex min-h-8 min-w-0 grow items-center gap-2 px-2 text-left"
        >
          <ChevronRight className={clsx("text-muted", open && "rotate-90", file.hunks.length === 0 && "invisible")} />
          <span className="min-w-0 grow font-mono text-xs">
            {file.renamedFrom && <span className="text-muted">{file.renamedFrom} → </span>}
            {file.path}
          </span>
          {tags.map((tag) => (
            <span key={tag} className="shrink-0 text-muted text-xs first-letter:uppercase">
              {tag}
            </span>
          ))}
          <Counts {...file} />
        </button>
        {selection.offered && <QuoteButton run={selection.quote} />}
      </div>
      <div key={view} {...selection.handlers}>
        {chunks.map((chunk, index) => (
          <ChunkView key={index} {...{ file, chunk, view }} eager={first && index === 0} selected={selection.keys} />
        ))}
      </div>
    </section>
  );
});
