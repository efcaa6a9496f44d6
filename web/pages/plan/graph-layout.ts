import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel, type Point } from "@dagrejs/dagre";
import type { View } from "./dependencies.ts";

export const NODE = { width: 224, height: 66 };
const GAP = 20;

export interface Picture {
  width: number;
  height: number;
  /** Top left corners. */
  nodes: Array<Point & { id: string }>;
  edges: Array<{ from: string; to: string; path: string }>;
}

/** Level at both ends, and smooth through the points between. */
function pathThrough([first, ...rest]: Point[]): string {
  let from = first ?? { x: 0, y: 0 };
  let path = `M${from.x},${from.y}`;
  for (const to of rest) {
    const middle = (from.x + to.x) / 2;
    path += `C${middle},${from.y} ${middle},${to.y} ${to.x},${to.y}`;
    from = to;
  }
  return path;
}

function layOutPart(ids: string[], edges: View["edges"]) {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>().setGraph({
    rankdir: "LR",
    nodesep: 12,
    ranksep: 48,
    edgesep: 8,
  });
  for (const id of ids) graph.setNode(id, { ...NODE });
  for (const [from, to] of edges) graph.setEdge(from, to, {});
  layout(graph);
  const { width = 0, height = 0 } = graph.graph();
  return { graph, ids, edges, width, height };
}

/** The groups of issues that are linked to each other, largest first. */
function partsOf({ ids, edges }: View) {
  const groups = new Map(ids.map((id) => [id, [id]]));
  for (const [from, to] of edges) {
    const merged = [...new Set([groups.get(from) ?? [], groups.get(to) ?? []].flat())].sort();
    for (const id of merged) groups.set(id, merged);
  }
  return [...new Set(groups.values())]
    .sort((a, b) => b.length - a.length)
    .map((group) =>
      layOutPart(
        group,
        edges.filter(([from]) => group.includes(from)),
      ),
    );
}

/** dagre lays out each group from left to right. Left to itself it would stack them, so they are set in rows here. */
export function layOut(view: View, roomAcross: number): Picture {
  const picture: Picture = { width: 0, height: 0, nodes: [], edges: [] };
  const corner = { x: 0, y: 0 };
  for (const { graph, ids, edges, width, height } of partsOf(view)) {
    if (corner.x > 0 && corner.x + width > roomAcross) Object.assign(corner, { x: 0, y: picture.height + GAP });
    const moved = ({ x = 0, y = 0 }: Partial<Point>, dx = 0, dy = 0) => ({
      x: corner.x + x + dx,
      y: corner.y + y + dy,
    });
    for (const id of ids) picture.nodes.push({ id, ...moved(graph.node(id), -NODE.width / 2, -NODE.height / 2) });
    for (const [from, to] of edges) {
      // Of dagre's points, only those beside other nodes need keeping to.
      const between = (graph.edge(from, to).points ?? []).slice(2, -2).filter((_, index) => index % 2 === 0);
      const side = ((graph.node(from).x ?? 0) <= (graph.node(to).x ?? 0) ? 1 : -1) * (NODE.width / 2);
      const passing = between.flatMap((point) => [moved(point, -side), moved(point, side)]);
      picture.edges.push({
        from,
        to,
        path: pathThrough([moved(graph.node(from), side), ...passing, moved(graph.node(to), -side)]),
      });
    }
    picture.width = Math.max(picture.width, corner.x + width);
    picture.height = Math.max(picture.height, corner.y + height);
    corner.x += width + 2 * GAP;
  }
  return picture;
}
