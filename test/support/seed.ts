import type { Handoff, Issue, Log } from "#shared/td.ts";

export interface SeedIssue extends Partial<Issue> {
  logs?: Array<Partial<Log>>;
  handoffs?: Array<Partial<Handoff>>;
  dependsOn?: string[];
}

let serial = 0;
const nextHex = (digits: number) => (++serial).toString(16).padStart(digits, "0");

/** td's export format. Import fills no defaults, so they are filled here. */
export function toExport(issues: SeedIssue[]) {
  const now = new Date().toISOString();
  // td reverses entries that share an instant, so each gets its own.
  const instant = (index: number, count: number) => new Date(Date.parse(now) - count + index).toISOString();
  return issues.map(({ logs = [], handoffs = [], dependsOn = [], ...fields }) => {
    const id = fields.id ?? `td-a${nextHex(5)}`;
    const entry = { issue_id: id, session_id: fields.implementer_session ?? "ses_5eed00" };
    const defaults = { title: `Seeded issue ${id}`, status: "open", type: "task", priority: "P2" };
    return {
      issue: { id, ...defaults, created_at: now, updated_at: now, ...fields },
      logs: logs.map((log, index) => ({
        id: `lg-${nextHex(8)}`,
        type: "progress",
        timestamp: instant(index, logs.length),
        ...entry,
        ...log,
      })),
      handoffs: handoffs.map((handoff, index) => ({
        id: `ho-${nextHex(8)}`,
        timestamp: instant(index, handoffs.length),
        ...entry,
        ...handoff,
      })),
      dependencies: dependsOn.map((target) => ({ issue_id: id, depends_on_id: target, relation_type: "depends_on" })),
      files: [],
    };
  });
}
