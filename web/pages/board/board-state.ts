import type { RefCallback } from "react";
import type { FacetId } from "#web/list/facets.tsx";
import type { Drag, Drop } from "./drops.ts";
import type { Grid } from "./lanes.ts";
import type { BoardCursor } from "./use-board-cursor.ts";
import type { CardActions } from "./use-card-actions.ts";
import type { DropResult } from "./use-drop-result.ts";
import type { Viewport } from "./use-viewport.ts";

/** What all of a board's cards share. It seldom changes. */
export interface CardOptions {
  backlog: boolean;
  words: string[];
  implied: FacetId[];
  actions: CardActions;
  measure: RefCallback<HTMLElement>;
}

/** All that the parts of a board are drawn from. */
export interface BoardState {
  grid: Grid;
  viewport: Viewport;
  cursor: BoardCursor;
  dropResult: DropResult;
  drag: Drag | undefined;
  /** What dropping the card where it is now would do. */
  drop: Drop | undefined;
  options: CardOptions;
  pinned: ReadonlySet<string>;
}
