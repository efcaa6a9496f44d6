import { Bookmark, BookmarkPlus, Search as SearchIcon } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { ProjectDot } from "#web/issue/icons.tsx";
import { useItems, useSelectedProjects } from "#web/live/hooks.ts";
import { setParams, useParam } from "#web/live/url.ts";
import { Button } from "#web/ui/button.tsx";
import { Kbd } from "#web/ui/kbd.tsx";
import { Notice } from "#web/ui/notice.tsx";
import { Picker } from "#web/ui/picker.tsx";
import { chordOf, shortcutFor, useShortcuts } from "#web/ui/shortcuts.ts";
import { BoardDialog } from "./saved-board/board-dialog.tsx";
import type { Search } from "./search.ts";

/** The text is the URL's `q`. `children` stand at its right end. */
export function SearchField({
  label,
  placeholder,
  children,
}: {
  label: string;
  placeholder: string;
  children?: ReactNode;
}) {
  const input = useRef<HTMLInputElement>(null);
  const text = useParam("q");
  useShortcuts("Search", [{ keys: ["/"], label: "Search", run: () => input.current?.select() }]);

  return (
    <search className="flex h-8 min-w-44 max-w-xl grow basis-44 items-center gap-2 rounded-md border bg-subtle pl-2.5 has-[input:focus]:border-accent">
      <SearchIcon className="text-muted" />
      <input
        ref={input}
        type="search"
        aria-label={label}
        placeholder={placeholder}
        spellCheck={false}
        autoComplete="off"
        value={text}
        onChange={(event) => setParams({ q: event.target.value }, { replace: true })}
        onKeyDown={(event) => {
          const chord = chordOf(event);
          if (["Enter", "ArrowDown"].includes(chord) || (chord === "Escape" && !text)) event.currentTarget.blur();
          if (chord !== "ArrowDown") return;
          event.preventDefault();
          shortcutFor("j")?.run();
        }}
        className="h-full w-0 grow text-ellipsis outline-none"
      />
      {!text && (
        <span className="flex last:mr-2">
          <Kbd keys="/" />
        </span>
      )}
      {children}
    </search>
  );
}

export function SearchBox() {
  const boards = useItems("boards", useSelectedProjects()).filter((board) => board.query);
  return (
    <SearchField label="Search issues" placeholder="Search, or ? for a TDQ query">
      <Picker
        icon={Bookmark}
        label="Use a saved board's query"
        empty="No saved board with a query."
        options={() =>
          boards.map(({ key, name, query, project }) => ({
            value: key,
            label: name,
            hint: query,
            icon: <ProjectDot project={project} />,
          }))
        }
        onPick={(key) => setParams({ q: `?${boards.find((board) => board.key === key)?.query}` })}
      />
    </SearchField>
  );
}

const TDQ_EXAMPLES = [
  "type = bug AND priority <= P1",
  "label(api) OR title ~ auth",
  "updated >= -7d sort:-updated",
  'log.message ~ "timeout"',
  "rework()",
  "is_ready()",
];

function SaveAsBoard({ query }: { query: string }) {
  const [open, setOpen] = useState(false);
  return (
    <div className="ml-auto text-ink text-sm">
      <Button icon={BookmarkPlus} disabled={!query} onClick={() => setOpen(true)}>
        Save as a board
      </Button>
      {open && <BoardDialog query={query} onClose={() => setOpen(false)} />}
    </div>
  );
}

/** Under the search box: td's errors, and a reminder of the syntax while a query is being written. */
export function SearchNotes({ search }: { search: Search }) {
  if (search.tdq === undefined && search.errors.length === 0 && !search.incomplete) return null;
  return (
    <div className="flex shrink-0 flex-col gap-1.5 border-b px-4 py-2">
      {search.tdq !== undefined && (
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-muted text-xs">
          <span>TDQ: field, operator (= != ~ &lt; &gt;) and value, joined by AND, OR and NOT.</span>
          {TDQ_EXAMPLES.map((example) => (
            <button
              key={example}
              type="button"
              className="rounded bg-subtle px-1.5 py-0.5 font-mono hover:text-ink"
              onClick={() => setParams({ q: `?${example}` })}
            >
              {example}
            </button>
          ))}
          <SaveAsBoard query={search.tdq} />
        </div>
      )}
      {search.errors.map((message) => (
        <Notice key={message} tone="danger">
          {message}
        </Notice>
      ))}
      {search.incomplete && (
        <Notice tone="warning">This result may be incomplete: td searches only a project's first 10,000 issues.</Notice>
      )}
    </div>
  );
}
