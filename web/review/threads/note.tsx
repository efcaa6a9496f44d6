import { useRef } from "react";
import { useReveal } from "#web/review/diff/reveal.ts";
import type { Note } from "./notes.ts";
import { DraftCard } from "./remark-box.tsx";
import { ThreadCard } from "./thread-card.tsx";

export function NoteList({ notes }: { notes: Note[] }) {
  return (
    <div className="flex flex-col gap-2 whitespace-normal font-sans text-sm">
      {notes.map((note) =>
        note.thread ? (
          <ThreadCard key={note.id} note={note} thread={note.thread} />
        ) : (
          <DraftCard key={note.id} note={note} />
        ),
      )}
    </div>
  );
}

/** Those on the whole change, and on files that are not on screen. */
export function LooseNotes({ notes }: { notes: Note[] | undefined }) {
  const ref = useRef<HTMLDivElement>(null);
  useReveal(ref, "");
  return (
    <div ref={ref} className="empty:hidden">
      {notes && <NoteList notes={notes} />}
    </div>
  );
}
