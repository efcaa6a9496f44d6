import type { Replica } from "#server/replica/replica.ts";
import type { CurrentHandoffs } from "#shared/context.ts";
import { handoffKind, timeOf } from "#shared/story.ts";
import type { Handoff } from "#shared/td.ts";

const MOST_SENT = 20;

/** Work in review or closed is not resumed, and an epic's work is done in its children. */
export function currentHandoffs({ issues, histories }: Replica): CurrentHandoffs {
  const handoffs: Handoff[] = [];
  const without: string[] = [];
  for (const { id, status, type } of issues.values()) {
    const history = histories.get(id);
    if (!history || status === "closed" || status === "in_review") continue;
    const handoff = history.handoffs.findLast((each) => ["written", "assembled"].includes(handoffKind(each)));
    if (handoff) handoffs.push(handoff);
    else if (status === "in_progress" && type !== "epic") without.push(id);
  }
  handoffs.sort((a, b) => timeOf(b) - timeOf(a));
  return { handoffs: handoffs.slice(0, MOST_SENT), total: handoffs.length, without };
}
