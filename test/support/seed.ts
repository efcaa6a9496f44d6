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
  return issues.map(({ logs = [], handoffs = [], dependsOn = [], ...fields }) => {
    const id = fields.id ?? `td-a${nextHex(5)}`;
    const entry = { issue_id: id, session_id: fields.implementer_session ?? "ses_5eed00", timestamp: now };
    const defaults = { title: `Seeded issue ${id}`, status: "open", type: "task", priority: "P2" };
    return {
      issue: { id, ...defaults, created_at: now, updated_at: now, ...fields },
      logs: logs.map((log) => ({ id: `lg-${nextHex(8)}`, type: "progress", ...entry, ...log })),
      handoffs: handoffs.map((handoff) => ({ id: `ho-${nextHex(8)}`, ...entry, ...handoff })),
      dependencies: dependsOn.map((target) => ({ issue_id: id, depends_on_id: target, relation_type: "depends_on" })),
      files: [],
    };
  });
}
