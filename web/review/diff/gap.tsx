import { ArrowDown, ArrowUp, UnfoldVertical } from "lucide-react";
import { expand, useScreen } from "#web/review/screen-state.ts";
import { Button, IconButton } from "#web/ui/button.tsx";
import { plural } from "#web/ui/words.tsx";
import { END, type LineRange } from "./lines.ts";

const STEP = 20;

/** Unchanged lines that are left out, to be shown from either end or at once. */
export function GapRow({ file, hidden: [from, to], isLast }: { file: string; hidden: LineRange; isLast: boolean }) {
  const { store } = useScreen();
  const show = (range: LineRange) => () => expand(store, file, range);
  const isLong = to - from >= STEP;
  return (
    <div className="flex select-none bg-subtle text-xs *:h-6 *:rounded-none *:font-normal">
      {isLong && from > 1 && (
        <IconButton icon={ArrowDown} label={`Show ${STEP} lines below`} onClick={show([from, from + STEP - 1])} />
      )}
      {isLong && !isLast && (
        <IconButton icon={ArrowUp} label={`Show ${STEP} lines above`} onClick={show([to - STEP + 1, to])} />
      )}
      <Button variant="quiet" icon={UnfoldVertical} className="grow justify-start" onClick={show([from, to])}>
        {to !== END ? plural(to - from + 1, "unchanged line") : from > 1 ? "The rest of the file" : "The whole file"}
      </Button>
    </div>
  );
}
