import type { History } from "#server/replica/history.ts";
import type { Decision } from "#shared/activity.ts";
import { attemptsIn, saysSomething, timeOf } from "#shared/story.ts";
import type { Handoff, Log } from "#shared/td.ts";

/** An issue's decisions and attempts. Agents repeat a decision in each later handoff; it is listed where it came first. */
export function decisionsOf(issue: string, history: History | undefined): Decision[] {
  const { logs = [], handoffs = [] } = history ?? {};
  const stamp = (entry: Log | Handoff, index = 0) => ({
    id: `${issue} ${entry.id} ${index}`,
    issue,
    session: entry.session_id,
    time: timeOf(entry),
  });
  const decided: Decision[] = [
    ...logs
      .filter(({ type }) => type === "decision")
      .map((log) => ({ ...stamp(log), kind: "decision", text: log.message })),
    ...handoffs.flatMap((handoff) =>
      handoff.decisions.map((text, index) => ({
        ...stamp(handoff, index),
        kind: "decision",
        text,
        handedOff: true as const,
      })),
    ),
  ];
  const said = new Set<string>();
  const isFirst = ({ text }: Decision) => !said.has(text.trim()) && said.add(text.trim());
  const attempts = attemptsIn(logs).flatMap(({ tried, results }): Decision[] =>
    tried
      ? [{ ...stamp(tried), kind: tried.type, text: tried.message, results: results.map(({ message }) => message) }]
      : results.map((log) => ({ ...stamp(log), kind: "result", text: log.message })),
  );
  return [...decided.filter((decision) => saysSomething(decision.text) && isFirst(decision)), ...attempts];
}
