import { type PointerEvent, useMemo, useRef } from "react";
import { getChangeKey } from "react-diff-view";
import { readDraft, writeDraft } from "#web/editing/drafts.ts";
import { draftAt } from "#web/editing/remarks.ts";
import { useScreen, useScreenState } from "#web/review/screen-state.ts";
import { beginRemark } from "#web/review/threads/notes.ts";
import type { Line } from "./lines.ts";
import { lineSelector } from "./position.ts";
import { anchorOf, asMarkdown } from "./quote.ts";
import type { ShownFile } from "./shown-files.ts";

function keyAt(node: EventTarget | null | undefined, cell: string): string | undefined {
  const element = node instanceof Text ? node.parentElement : node;
  return element instanceof Element ? element.closest<HTMLElement>(cell)?.dataset.changeKey : undefined;
}

function between(lines: Line[], ends: string[] = []): Line[] {
  const isEnd = (line: Line) => ends.includes(getChangeKey(line));
  return ends.length > 0 ? lines.slice(Math.max(0, lines.findIndex(isEnd)), lines.findLastIndex(isEnd) + 1) : [];
}

/**
 * A click, drag or Shift-click on line numbers opens a remark on those lines at once; outside review, it quotes them.
 * Selected code may be meant for the clipboard, so that only sets the cursor, as the arrow keys do.
 */
export function useLineSelection(file: ShownFile, lines: Line[]) {
  const { issue, store, inReview, onQuote } = useScreen();
  const cursor = useScreenState(({ cursor }) => (cursor?.file === file.key ? cursor : undefined));
  const ends = cursor?.ends;
  const gesture = useRef({ dragging: false, extending: false, quote: "" });
  const chosen = useMemo(() => between(lines, ends), [lines, ends]);
  const keys = useMemo(() => chosen.map(getChangeKey), [chosen]);
  const choose = (from: string, to: string) => store.setState({ cursor: { file: file.key, ends: [from, to] } });

  function quote(): void {
    const text = asMarkdown(file, chosen);
    onQuote(text, gesture.current.extending ? gesture.current.quote : "");
    gesture.current.quote = text;
  }

  function remark(): void {
    const anchor = anchorOf(file, chosen);
    const { editing } = store.getState();
    // What was typed before the range was widened goes along.
    if (gesture.current.extending && editing?.path === file.path && !readDraft(draftAt(issue, anchor))) {
      writeDraft(draftAt(issue, anchor), readDraft(draftAt(issue, editing)));
      writeDraft(draftAt(issue, editing), "");
    }
    beginRemark({ issue, store }, file.key, anchor);
  }

  function step(by: 1 | -1, extending: boolean): void {
    const line = lines[ends ? lines.findIndex((line) => getChangeKey(line) === ends[1]) + by : 0];
    if (!line) return;
    const key = getChangeKey(line);
    choose(extending && ends ? ends[0] : key, key);
    store.setState({ target: { file: file.key, line: line.at, selector: lineSelector(key) } });
  }

  const handlers = {
    onPointerDown(event: PointerEvent) {
      const key = keyAt(event.target, ".diff-gutter");
      if (!key || event.button !== 0) return;
      const extending = event.shiftKey && ends;
      Object.assign(gesture.current, { dragging: true, extending: Boolean(extending) });
      choose(extending ? ends[0] : key, key);
    },
    onPointerOver({ target, buttons }: PointerEvent) {
      const key = keyAt(target, "td");
      if (buttons === 0) gesture.current.dragging = false;
      if (gesture.current.dragging && key && ends) choose(ends[0], key);
    },
    onPointerUp({ currentTarget, target }: PointerEvent) {
      if (gesture.current.dragging) {
        (inReview ? remark : quote)();
        Object.assign(gesture.current, { dragging: false, extending: false });
        return;
      }
      const selection = getSelection();
      const inside = selection && !selection.isCollapsed && currentTarget.contains(selection.anchorNode);
      const [from, to] = [selection?.anchorNode, selection?.focusNode].map((node) => keyAt(node, "td"));
      if (inside && from && to) choose(from, to);
      else if (keyAt(target, "td")) store.setState({ cursor: undefined });
    },
    // A finger that scrolls has chosen nothing.
    onPointerCancel() {
      if (gesture.current.dragging) store.setState({ cursor: undefined });
      gesture.current.dragging = false;
    },
  };
  return { hasCursor: cursor !== undefined, chosen, keys, quote, remark, step, handlers };
}

export type LineSelection = ReturnType<typeof useLineSelection>;
