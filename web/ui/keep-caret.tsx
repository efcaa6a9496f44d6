import { diffWordsWithSpace } from "diff";
import { Component, type ComponentProps, createRef } from "react";

/** Comparing takes quadratic time, so past this many changed words a place keeps its number. */
const MOST_CHANGES = 500;

/** Tells where a place in one text is in another. */
function placesAfter(before: string, after: string): (place: number) => number {
  const changes = diffWordsWithSpace(before, after, { maxEditLength: MOST_CHANGES }) ?? [];
  return (place) => {
    let [read, shift] = [0, 0];
    for (const { value, added, removed } of changes) {
      if (read >= place) break;
      if (added) shift += value.length;
      if (removed) shift -= Math.min(value.length, place - read);
      if (!added) read += value.length;
    }
    return place + shift;
  };
}

type Restore = (() => void) | null;

/**
 * Surrounds a text box. Giving the box another text would send its caret to the end; here caret and selection stay
 * with their words. It is a class because no hook runs just before React changes the page.
 */
export class KeepCaret extends Component<ComponentProps<"div">, object, Restore> {
  private readonly frame = createRef<HTMLDivElement>();

  override getSnapshotBeforeUpdate(): Restore {
    const box = document.activeElement;
    if (!(box instanceof HTMLTextAreaElement && this.frame.current?.contains(box))) return null;
    const { value, selectionStart, selectionEnd, selectionDirection } = box;
    return () => {
      if (box.value === value) return;
      const moved = placesAfter(value, box.value);
      const end = moved(selectionEnd);
      // A selection begins at its first character, after whatever was put before that.
      const start =
        selectionStart < selectionEnd ? Math.max(moved(selectionStart), moved(selectionStart + 1) - 1) : end;
      box.setSelectionRange(start, end, selectionDirection);
    };
  }

  override componentDidUpdate(_props: unknown, _state: unknown, restore: Restore): void {
    restore?.();
  }

  override render() {
    return <div ref={this.frame} {...this.props} />;
  }
}
