import { statusesIn, unclosedOf } from "#web/issue/by-status.ts";
import { statusLook } from "#web/issue/icons.tsx";
import { cached } from "#web/live/cached.ts";
import { useProjectItems } from "#web/live/hooks.ts";
import type { Items } from "#web/live/mirror.ts";
import type { IssueRow } from "#web/live/store.ts";
import { MINUTE, useClock } from "#web/ui/time.tsx";
import { linksOf } from "./dependencies.ts";
import { descendantsOf, treeOf } from "./epic-tree.ts";
import { byAge, byWeek, type Figure, isReady } from "./figures.ts";

function planOf(byId: Items<"rows">, now: number) {
  const unclosed = unclosedOf(statusesIn(byId));
  const statuses = Array.from(statusesIn(byId), ([id, rows]) => ({ id, name: statusLook(id).name, rows }));
  const ready = { id: "ready", name: "Ready to start", rows: unclosed.filter(isReady) };
  return { now, byId, statuses, ready, ages: byAge(unclosed, now), tree: treeOf(byId), links: linksOf(unclosed) };
}

/** All that the page shows of one project. It follows from the rows alone. */
export type Plan = ReturnType<typeof planOf>;

/** Apart from the plan, as it reads every row and its chart is not in the first frame. */
export const weeksOf = cached(({ byId, now }: Plan) => byWeek([...byId.values()], now));

const plans = new WeakMap<Items<"rows">, Plan>();

export function usePlan(project: string): Plan {
  const rows = useProjectItems("rows", project);
  // Rounded up, so that nothing is newer than now.
  const now = useClock((time) => Math.ceil(time / MINUTE) * MINUTE);
  const known = plans.get(rows);
  const plan = known?.now === now ? known : planOf(rows, now);
  plans.set(rows, plan);
  return plan;
}

/** The id of the figure for all that is below an issue, or for the part with one status. */
export const belowId = (issue: string, status = "") => `below:${issue}:${status}`;

export function figureOf(plan: Plan, id: string): Figure<IssueRow> | undefined {
  const [, issue = "", status] = /^below:(.+):(\w*)$/.exec(id) ?? [];
  const branch = plan.tree.branches.get(issue);
  if (branch) {
    const rows = descendantsOf(branch).filter((row) => !status || row.status === status);
    return { id, name: `${status ? statusLook(status).name : "Everything"} under ${branch.row.title}`, rows };
  }
  const weekly = weeksOf(plan).flatMap(({ created, closed }) => [created, closed]);
  return [...plan.statuses, plan.ready, ...weekly, ...plan.ages].find((figure) => figure.id === id);
}
