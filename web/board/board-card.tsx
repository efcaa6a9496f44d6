import { useDraggable } from "@dnd-kit/core";
import clsx from "clsx";
import { Pin, X } from "lucide-react";
import { Card } from "#web/issue/card.tsx";
import { IssueLink } from "#web/issue/open-issue.tsx";
import type { IssueRow } from "#web/live/store.ts";
import { IconButton } from "#web/ui/button.tsx";
import { Notice } from "#web/ui/notice.tsx";
import { BacklogRow } from "./backlog-row.tsx";
import { type Spot, sameCell } from "./lanes.ts";
import type { Scene } from "./scene.ts";
import type { CardData } from "./use-drag.ts";

const PIN_MARK = <Pin role="img" aria-label="Pinned" className="size-3 fill-current text-accent" />;

function PinButton({ scene: { pins, pinned, cursor, outcome }, row, spot }: Omit<BoardCardProps, "top">) {
  if (!pins) return null;
  const isPinned = pinned.has(row.id);
  const text = isPinned ? "Unpin" : "Pin";
  const run = () => (isPinned ? pins.unpin(row.id) : pins.place(row.id)).then(() => true);
  return (
    <IconButton
      once
      icon={Pin}
      label={`${text} ${row.id}`}
      className={clsx(
        "absolute top-1 left-2",
        isPinned
          ? "text-accent! *:fill-current"
          : "opacity-0 pointer-coarse:opacity-100 focus:opacity-100 group-hover:opacity-100",
      )}
      onClick={() => {
        cursor.moveTo(spot);
        void outcome.carryOut(row, { allowed: true, text, run });
      }}
    />
  );
}

interface BoardCardProps {
  scene: Scene;
  row: IssueRow;
  spot: Spot;
  top: number;
}

/** One issue's place on the board: a link that can be dragged, and under it why its last move was refused. */
export function BoardCard({ scene, row, spot, top }: BoardCardProps) {
  const { grid, viewport, cursor, outcome, backlog, pinned, words, implied } = scene;
  const lane = grid.lanes[spot.lane];
  const data: CardData = { key: row.key, lane: lane?.value ?? "" };
  const { setNodeRef, listeners, attributes, isDragging } = useDraggable({ id: `${data.lane} ${row.key}`, data });
  const current = cursor.spot !== undefined && sameCell(cursor.spot, spot) && cursor.spot.index === spot.index;
  const refusal = outcome.refusal?.row.key === row.key && outcome.refusal.message;

  return (
    <li
      ref={viewport.measure}
      data-card={row.key}
      aria-posinset={spot.index + 1}
      aria-setsize={lane?.cells[spot.column]?.rows.length}
      className={clsx("group absolute inset-x-0", !backlog && "px-1.5 pt-1.5")}
      style={{ top }}
    >
      <IssueLink
        ref={setNodeRef}
        issue={row}
        draggable={false}
        aria-current={current || undefined}
        aria-describedby={attributes["aria-describedby"]}
        className={clsx(
          "relative block touch-manipulation select-none [-webkit-touch-callout:none]",
          backlog ? "border-line/60 border-b" : "rounded-md border bg-raised",
          backlog && (current ? "bg-accent-soft" : "hover:bg-subtle"),
          !backlog && (current ? "border-accent" : "hover:border-muted/50"),
          isDragging && "opacity-40",
        )}
        onFocus={() => current || cursor.moveTo(spot)}
        // The panel takes half the width, and must not hide the card.
        onClick={() => cursor.moveTo(spot, true)}
        {...listeners}
      >
        {backlog ? (
          <BacklogRow row={row} words={words} />
        ) : (
          <Card row={row} words={words} implied={implied} mark={pinned.has(row.id) && PIN_MARK} />
        )}
      </IssueLink>
      {backlog && <PinButton scene={scene} row={row} spot={spot} />}
      {refusal && (
        <Notice
          tone="danger"
          className="mt-1 text-xs"
          action={<IconButton icon={X} label="Dismiss" onClick={outcome.dismiss} />}
        >
          {refusal}
        </Notice>
      )}
    </li>
  );
}
