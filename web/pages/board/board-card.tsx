import clsx from "clsx";
import { Pin, X } from "lucide-react";
import { memo } from "react";
import { IssueLink } from "#web/issue/open-issue.tsx";
import { Selectable } from "#web/list/triage/triage.tsx";
import type { IssueRow } from "#web/live/store.ts";
import { IconButton } from "#web/ui/button.tsx";
import { Notice } from "#web/ui/notice.tsx";
import { BacklogRow } from "./backlog-row.tsx";
import type { CardOptions } from "./board-state.ts";
import { CardFace } from "./card-face.tsx";
import { DRAG_HELP } from "./drag-source.tsx";

const PIN_MARK = <Pin role="img" aria-hidden={false} aria-label="Pinned" className="size-3 fill-current text-accent" />;

/** On a card the checkbox takes only the corner, over the type's icon, so that all the rest can be dragged. */
const CARD_FRAME =
  "px-1.5 pt-1.5 *:rounded-md [&_label]:bottom-auto [&_label]:h-7 [&_label]:w-9 [&_label]:pt-2.5 [&_input]:size-3.5";

function PinButton({ id, pinned, onClick }: { id: string; pinned: boolean; onClick: () => void }) {
  return (
    <IconButton
      once
      icon={Pin}
      label={`${pinned ? "Unpin" : "Pin"} ${id}`}
      className={clsx(
        "absolute top-1 left-6.5",
        pinned
          ? "text-accent! *:fill-current"
          : "opacity-0 pointer-coarse:opacity-100 focus:opacity-100 group-hover:opacity-100",
      )}
      onClick={onClick}
    />
  );
}

interface BoardCardProps {
  row: IssueRow;
  /** The value of its lane. */
  lane: string;
  /** Its place among the `count` cards of its cell. */
  index: number;
  count: number;
  top: number;
  current: boolean;
  lifted: boolean;
  pinned: boolean;
  refusal: string | undefined;
  options: CardOptions;
}

/** One issue's place on the board: a link that can be dragged, and under it why its last move was refused. */
export const BoardCard = memo(function BoardCard(props: BoardCardProps) {
  const { row, lane, index, count, top, current, lifted, pinned, refusal } = props;
  const { backlog, words, implied, actions, measure } = props.options;
  const card = { key: row.key, lane };

  return (
    <li
      ref={measure}
      data-card={row.key}
      data-lane={lane}
      aria-posinset={index + 1}
      aria-setsize={count}
      className={clsx("group absolute inset-x-0 contain-content", !backlog && CARD_FRAME)}
      style={{ top }}
    >
      <Selectable issue={row}>
        <IssueLink
          issue={row}
          draggable={false}
          aria-current={current || undefined}
          aria-describedby={DRAG_HELP}
          className={clsx(
            "relative block touch-manipulation [-webkit-touch-callout:none]",
            backlog ? "border-line/60 border-b" : "rounded-md border bg-raised group-data-selected/row:bg-accent-soft",
            backlog && (current ? "bg-accent-soft shadow-[inset_2px_0_var(--color-accent)]" : "hover:bg-ink/4"),
            !backlog && (current ? "border-accent" : "hover:border-muted/50"),
            lifted && "opacity-40",
          )}
          // A Shift-click selects from the cursor, which the focus would move.
          onMouseDownCapture={(event) => event.shiftKey && event.preventDefault()}
          onFocus={() => current || actions.makeCurrent(card)}
          // The panel takes half the width, and must not hide the card.
          onClick={() => actions.makeCurrent(card, true)}
        >
          {backlog ? (
            <BacklogRow row={row} words={words} />
          ) : (
            <CardFace row={row} words={words} implied={implied} mark={pinned && PIN_MARK} />
          )}
        </IssueLink>
      </Selectable>
      {backlog && <PinButton id={row.id} pinned={pinned} onClick={() => actions.setPinned(card, !pinned)} />}
      {refusal && (
        <Notice
          tone="danger"
          className="mt-1 text-xs"
          action={<IconButton icon={X} label="Dismiss" onClick={actions.dismiss} />}
        >
          {refusal}
        </Notice>
      )}
    </li>
  );
});
