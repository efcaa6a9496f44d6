import type { Handoff, Issue } from "#shared/td.ts";
import { HANDOFF_PARTS } from "#tracker/operations/notes.ts";
import { withoutEmpties } from "#tracker/operations/records.ts";
import type { Lines, Shell } from "./shell.ts";

const STATUS_COLOURS: Record<string, number> = { open: 36, in_progress: 33, blocked: 31, in_review: 35, closed: 32 };

export function statusTag(status: string): string {
  const colour = process.stdout.isTTY && process.stdout.hasColors() && STATUS_COLOURS[status];
  return colour ? `\x1b[${colour}m[${status}]\x1b[0m` : `[${status}]`;
}

export const typeTag = (logType: string) => (logType === "progress" ? "" : ` [${logType}]`);

/** Scripts rely on one line for each issue, with the id first. */
export function row({ id, priority, title, points, type, status }: Issue): string {
  return [id, `[${priority}]`, title.replace(/\s*\n\s*/g, " "), points && `${points}pts`, type, statusTag(status)]
    .filter(Boolean)
    .join("  ");
}

export function indent(lines: Lines): Lines {
  return Array.isArray(lines) ? lines.map(indent) : lines && `  ${lines.replaceAll("\n", "\n  ")}`;
}

/** Nothing at all when there are no lines. */
export const section = (heading: string, lines: Lines[]): Lines => lines.length > 0 && [`${heading}:`, indent(lines)];
export const bullets = (items: string[]) => items.map((item) => `- ${item}`);

/** The first few rows, under a heading that counts them all. */
export const rows = (heading: string, issues: Issue[], total = issues.length) =>
  section(`${heading} (${total})`, issues.slice(0, 10).map(row));

export function ago(time: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes}m ago`;
  return minutes < 1440 ? `${Math.floor(minutes / 60)}h ago` : `${Math.floor(minutes / 1440)}d ago`;
}

export function handoffLines(handoff?: Handoff): Lines {
  if (!handoff) return false;
  const capital = (name: string) => name.replace(/./, (first) => first.toUpperCase());
  const parts = HANDOFF_PARTS.map((part) => section(capital(part), bullets(handoff[part])));
  return [`CURRENT HANDOFF (${handoff.session_id}, ${ago(handoff.timestamp)}):`, indent(parts)];
}

export const issuesJson = (issues: Issue[]) => issues.map(withoutEmpties);

/** td's JSON for a change to one issue. */
export const result = (action: string, issue: Issue) => ({
  action,
  id: issue.id,
  status: issue.status,
  issue: withoutEmpties(issue),
});

export function sayIssues({ say }: Shell, issues: Issue[], whenNone: string): void {
  say(issues.length > 0 ? issues.map(row) : whenNone, issuesJson(issues));
}
