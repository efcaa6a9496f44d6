import { bisectRight } from "d3-array";
import type { IssueRow } from "#web/live/store.ts";
import type { Grid, Spot } from "./lanes.ts";

/** Where everything lies, in pixels from the top of the first lane, so that only what is in view need be drawn. */

export const COLUMN_HEADER = 42;
export const LANE_HEADER = 34;
const MORE_BUTTON = 30;
const LEAST_CELL = 44;
const LANE_END = 6;

export interface LaneBox {
  top: number;
  height: number;
  /** For each cell, the top of each card and then the end of the last. */
  edges: number[][];
}

export function measureGrid({ facet, lanes }: Grid, heightOf: (row: IssueRow, top: number) => number): LaneBox[] {
  let next = 0;
  return lanes.map(({ cells, collapsed }) => {
    const top = next;
    const first = top + (facet ? LANE_HEADER : 0);
    next = collapsed ? first : first + LEAST_CELL;
    const edges = cells.map(({ rows, more }) => {
      let edge = first;
      const tops = [first];
      for (const row of rows) {
        edge += heightOf(row, edge);
        tops.push(edge);
      }
      if (!collapsed) next = Math.max(next, edge + (more > 0 ? MORE_BUTTON : 0) + LANE_END);
      return tops;
    });
    return { top, height: next - top, edges };
  });
}

/** The index of the last of the ascending `tops` that is at or above `y`, and at least 0. */
export const indexAt = (tops: number[], y: number) => Math.max(bisectRight(tops, y) - 1, 0);

/** The gap between cards that is nearest to `y`. All of a cell counts, and the last lane has no end. */
export function gapAt(boxes: LaneBox[], column: number, y: number): Spot {
  const lane = indexAt(
    boxes.map(({ top }) => top),
    y,
  );
  const edges = boxes[lane]?.edges[column] ?? [];
  const index = indexAt(edges, y);
  const middle = ((edges[index] ?? 0) + (edges[index + 1] ?? Number.POSITIVE_INFINITY)) / 2;
  return { lane, column, index: y > middle ? index + 1 : index };
}

export const topOf = (boxes: LaneBox[], { lane, column, index }: Spot) => boxes[lane]?.edges[column]?.[index] ?? 0;

/** The indexes of a cell's cards that reach into a range. */
export function cardsWithin(edges: number[], from: number, to: number): number[] {
  const indexes = [];
  for (let index = indexAt(edges, from); index < edges.length - 1 && (edges[index] ?? 0) < to; index++) {
    if ((edges[index + 1] ?? 0) > from) indexes.push(index);
  }
  return indexes;
}
