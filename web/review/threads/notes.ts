import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useMemo } from "react";
import type { Detail } from "#shared/api.ts";
import { type Work, wholeVersion } from "#shared/review.ts";
import type { Anchor, Thread } from "#shared/threads.ts";
import { draftAt, useDraftAnchors } from "#web/editing/remarks.ts";
import { lineAfter } from "#web/issue/blocks.ts";
import { readLines } from "#web/issue/code-queries.ts";
import { countsIn, fileOf, placeOn } from "#web/issue/follow.ts";
import { placeThread } from "#web/issue/thread-places.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import type { ShownFile } from "#web/review/diff/shown-files.ts";
import { type Screen, setFolded, useScreen, useScreenState } from "#web/review/screen-state.ts";
import { useShortcuts } from "#web/ui/shortcuts.ts";

/** Threads and drafts, and where in the diff each is drawn. */

export interface MarkedThread extends Thread {
  /** Its place in all the work as that is now. Undefined until that is worked out. */
  now?: Anchor;
  changed?: boolean;
}

export interface Note {
  id: string;
  thread?: MarkedThread;
  /** A draft's own, or a thread's place now. */
  anchor: Anchor;
  /** Where it stands under a line of the diff on screen. `line` is that place by its number after the change. */
  under?: Anchor & { line: number };
}

/** By file. Those of no file on screen are under the empty key. */
export type Notes = Map<string, Note[]>;

export const threadId = ({ number }: Thread) => `thread:${number}`;
const noteSelector = (id: string) => `[data-note="${CSS.escape(id)}"]`;
export const isOpen = ({ thread }: Note) => !thread?.resolved;

export const isUntouched = ({ resolved, replied, changed }: MarkedThread) => !resolved && !replied && changed === false;

export function useMarkedThreads(issue: IssueRef, detail: Detail, work: Work): MarkedThread[] {
  const { threads } = detail;
  const { data } = useQuery({
    queryKey: ["threads", issue, wholeVersion(work), work.rejected, threads.map(({ anchor, sent }) => [anchor, sent])],
    queryFn: () => Promise.all(threads.map((thread) => placeThread(issue, thread, detail, work))),
    placeholderData: keepPreviousData,
    enabled: threads.length > 0,
    gcTime: 0,
  });
  return useMemo(
    () => threads.map((thread, index) => ({ ...thread, now: data?.[index]?.anchor, changed: data?.[index]?.changed })),
    [threads, data],
  );
}

/** Opens the box for a remark, and gives it the focus. */
export function beginRemark({ issue, store }: Pick<Screen, "issue" | "store">, file: string, anchor: Anchor): void {
  if (file) setFolded(store, file, false);
  store.setState({ editing: anchor, target: { file, selector: noteSelector(draftAt(issue, anchor)), focus: true } });
}

function useUnplaced(threads: MarkedThread[]): Note[] {
  const { issue } = useScreen();
  const drafts = useDraftAnchors(issue);
  const editing = useScreenState(({ editing }) => editing);
  return useMemo(() => {
    const anchors = new Map(
      [...drafts, ...(editing ? [editing] : [])].map((anchor) => [draftAt(issue, anchor), anchor]),
    );
    return [
      ...threads.flatMap((thread) => (thread.now ? { id: threadId(thread), thread, anchor: thread.now } : [])),
      ...Array.from(anchors, ([id, anchor]) => ({ id, anchor })),
    ];
  }, [issue, threads, drafts, editing]);
}

/** The notes whose lines count in another version of their file than the one on screen, followed into that. */
function useFollowed(notes: Note[], files: ShownFile[]): Record<string, Anchor> | undefined {
  const { issue } = useScreen();
  const elsewhere = notes.flatMap(({ id, anchor }) => {
    const file = anchor.from ? fileOf(anchor, files) : undefined;
    return file && !countsIn(anchor, file) ? { id, anchor, file } : [];
  });
  const follow = async ({ id, anchor, file }: (typeof elsewhere)[number]) =>
    [id, (await placeOn(anchor, [file], (hash) => readLines(issue, hash))).anchor] as const;
  return useQuery({
    queryKey: ["followed", issue, elsewhere.map(({ id, anchor, file }) => [id, anchor, file.before, file.after])],
    queryFn: async () => Object.fromEntries(await Promise.all(elsewhere.map(follow))),
    placeholderData: keepPreviousData,
    enabled: elsewhere.length > 0,
    gcTime: 0,
  }).data;
}

function byFile(unplaced: Note[], files: ShownFile[], followed: Record<string, Anchor> | undefined): Notes {
  const notes: Notes = new Map(["", ...files.map(({ key }) => key)].map((key) => [key, []]));
  for (const note of unplaced) {
    const file = fileOf(note.anchor, files);
    const place = [note.anchor, followed?.[note.id]].find((anchor) => file && anchor?.from && countsIn(anchor, file));
    const under = file && place && { ...place, line: place.removed ? lineAfter(file.blocks, place.to) : place.to };
    notes.get(file?.key ?? "")?.push({ ...note, under });
  }
  for (const [key, list] of notes) {
    if (list.length === 0) notes.delete(key);
    list.sort((a, b) => (a.under?.line ?? 0) - (b.under?.line ?? 0));
  }
  return notes;
}

/** Brings the note that is asked for into view, and has the keys that ask for the next. */
function useNoteKeys(notes: Notes): void {
  const { store, hasKeys } = useScreen();
  const all = [...notes].flatMap(([file, list]) => list.map((note) => ({ ...note, file })));
  const wanted = useScreenState(({ wanted }) => wanted);
  const show = useEffectEvent((id: string) => {
    const note = all.find((note) => note.id === id);
    if (!note) return;
    if (note.file) setFolded(store, note.file, false);
    store.setState({ target: { file: note.file, line: note.under?.line, selector: noteSelector(id), focus: true } });
  });
  // It may be asked for before its place is worked out.
  const isPlaced = all.some(({ id }) => id === wanted?.note);
  useEffect(() => void (wanted && isPlaced && show(wanted.note)), [wanted, isPlaced]);

  function step(by: 1 | -1): void {
    const ids = all.filter((note) => isOpen(note) || note.id === wanted?.note).map(({ id }) => id);
    const at = ids.indexOf(wanted?.note ?? "");
    const note = ids.at(at < 0 ? Math.min(by, 0) : (at + by) % ids.length);
    if (note) store.setState({ wanted: { note } });
  }
  const keys = [
    { keys: ["t"], label: "Next thread", run: () => step(1) },
    { keys: ["T"], label: "Previous thread", run: () => step(-1) },
  ];
  useShortcuts("Review", hasKeys && all.length > 0 ? keys : []);
}

export function useNotes(threads: MarkedThread[], files: ShownFile[]): Notes {
  const unplaced = useUnplaced(threads);
  const followed = useFollowed(unplaced, files);
  const notes = useMemo(() => byFile(unplaced, files, followed), [unplaced, files, followed]);
  useNoteKeys(notes);
  return notes;
}
