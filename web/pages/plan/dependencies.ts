import { byText } from "#shared/order.ts";
import type { Row } from "#shared/protocol.ts";

/** Beyond either, a graph can no longer be read at a glance. */
export const MOST_NODES = 30;
const MOST_EDGES = 60;

/** Which unclosed issues wait for which. An issue with no such link is in neither map. */
export interface Links {
  waitsFor: Map<string, string[]>;
  holdsUp: Map<string, string[]>;
}

export interface View {
  ids: string[];
  /** From what comes first to what waits for it. */
  edges: Array<[from: string, to: string]>;
  /** The issue whose neighbourhood this is, unless it is the whole graph. */
  centre?: string;
}

export function linksOf(rows: Row[]): Links {
  const links: Links = { waitsFor: new Map(), holdsUp: new Map() };
  for (const { id, status, blockers } of rows) {
    if (status === "closed" || blockers.length === 0) continue;
    links.waitsFor.set(id, blockers);
    for (const blocker of blockers) links.holdsUp.get(blocker)?.push(id) ?? links.holdsUp.set(blocker, [id]);
  }
  return links;
}

export const linkedIds = ({ waitsFor, holdsUp }: Links) => new Set([...holdsUp.keys(), ...waitsFor.keys()]);

export const neighboursOf = ({ waitsFor, holdsUp }: Links, id: string) => [
  ...(waitsFor.get(id) ?? []),
  ...(holdsUp.get(id) ?? []),
];

function edgesAmong({ waitsFor }: Links, ids: Set<string>): View["edges"] {
  return [...ids]
    .sort()
    .flatMap((to) =>
      (waitsFor.get(to) ?? []).filter((from) => ids.has(from)).map((from): [string, string] => [from, to]),
    );
}

/** The nearest issues in both directions, for as long as they stay readable. */
function around(links: Links, centre: string): Set<string> {
  const ids = new Set([centre]);
  let edges = 0;
  for (const id of ids) {
    for (const neighbour of neighboursOf(links, id)) {
      if (ids.has(neighbour)) continue;
      edges += neighboursOf(links, neighbour).filter((other) => ids.has(other)).length;
      if (ids.size >= MOST_NODES / 2 || edges > MOST_EDGES) return ids;
      ids.add(neighbour);
    }
  }
  return ids;
}

/** The whole graph if it is readable; otherwise the neighbourhood of `chosen`, or of what holds up the most. */
export function viewOf(links: Links, chosen?: string): View {
  const all = linkedIds(links);
  let centre = chosen && all.has(chosen) ? chosen : undefined;
  if (!centre && (all.size > MOST_NODES || edgesAmong(links, all).length > MOST_EDGES)) {
    centre = [...links.holdsUp].sort(([a, ofA], [b, ofB]) => ofB.length - ofA.length || byText(a, b))[0]?.[0];
  }
  const ids = centre ? around(links, centre) : all;
  return { ids: [...ids].sort(), edges: edgesAmong(links, ids), centre };
}
