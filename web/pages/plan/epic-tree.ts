import { byText } from "#shared/order.ts";
import type { Row } from "#shared/protocol.ts";

/** An issue, with totals over everything below it at any depth. */
export interface Branch<Item extends Row = Row> {
  row: Item;
  children: Array<Branch<Item>>;
  counts: Record<string, number>;
  total: number;
  points: number;
  closedPoints: number;
}

const isEpic = (row: Row) => row.type === "epic";

/** td accepts parent cycles. Each is cut above one member, an epic if it has any, so that every issue shows once. */
function cutsIn(rows: ReadonlyMap<string, Row>): Set<string> {
  const cuts = new Set<string>();
  const reachedFrom = new Map<Row, Row>();
  for (const start of rows.values()) {
    // Only an issue whose parent has a parent can be in a cycle.
    if (!start.parent_id || !rows.get(start.parent_id)?.parent_id) continue;
    const path: Row[] = [];
    let row: Row | undefined = start;
    for (; row?.parent_id && !reachedFrom.has(row); row = rows.get(row.parent_id)) {
      reachedFrom.set(row, start);
      path.push(row);
    }
    if (!row || reachedFrom.get(row) !== start) continue;
    const cycle = path.slice(path.indexOf(row)).sort((a, b) => byText(a.id, b.id));
    cuts.add((cycle.find(isEpic) ?? cycle[0] ?? row).id);
  }
  return cuts;
}

/** Parents before their children. It uses no recursion, since a chain of parents can be of any length. */
function walk<Item extends Row>(roots: Array<Branch<Item>>, enters = (_: Branch<Item>) => true) {
  const reached = [...roots];
  for (const branch of reached) if (enters(branch)) for (const child of branch.children) reached.push(child);
  return reached;
}

export const descendantsOf = <Item extends Row>(branch: Branch<Item>) => walk(branch.children).map(({ row }) => row);

/** `epics` are those with no epic above them; `branches` also has every other parent and child. */
export function treeOf<Item extends Row>(rows: ReadonlyMap<string, Item>) {
  const branches = new Map<string, Branch<Item>>();
  function add(row: Item | undefined): void {
    if (!row || branches.has(row.id)) return;
    branches.set(row.id, { row, children: [], counts: {}, total: 0, points: 0, closedPoints: 0 });
  }
  for (const row of rows.values()) {
    if (row.parent_id) add(rows.get(row.parent_id));
    if (row.parent_id || isEpic(row)) add(row);
  }
  const cuts = cutsIn(rows);
  const roots: Array<Branch<Item>> = [];
  for (const branch of branches.values()) {
    const parent = cuts.has(branch.row.id) ? undefined : branches.get(branch.row.parent_id ?? "");
    (parent?.children ?? roots).push(branch);
  }
  for (const branch of walk(roots).reverse()) {
    for (const { row, counts, total, points, closedPoints } of branch.children) {
      branch.counts[row.status] = (branch.counts[row.status] ?? 0) + 1;
      for (const status in counts) branch.counts[status] = (branch.counts[status] ?? 0) + (counts[status] ?? 0);
      branch.total += total + 1;
      branch.points += points + row.points;
      branch.closedPoints += closedPoints + (row.status === "closed" ? row.points : 0);
    }
  }
  return { branches, epics: walk(roots, ({ row }) => !isEpic(row)).filter(({ row }) => isEpic(row)) };
}

export const isFinished = ({ row, counts, total }: Branch) => row.status === "closed" && (counts.closed ?? 0) === total;
