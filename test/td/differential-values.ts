import type { Issue } from "#shared/td.ts";
import { PRIORITIES, STATUSES, TYPES } from "#shared/vocabulary.ts";
import type { Dice } from "#test/support/dice.ts";
import { FILES } from "./differential-player.ts";

export const WORDS = ["parser", "login", "cache", "export", "naïve", "timeout"];
export const LABELS = ["api", "ui", "debt"];
export const DAYS = ["2020-01-31", "2099-03-01", "2099-12-31"];
export const UNKNOWN = "td-000000";

/** Random texts, ids, fields and TDQ conditions that suit these issues. */
export function valuesFor({ below, chance, pick, some }: Dice, issues: Issue[]) {
  const text = () => `Mend the ${pick(WORDS)} and ${pick(WORDS)} ${below(1000)}`;
  const issueIn = (statuses: readonly string[] = STATUSES) => {
    const suited = issues.filter(({ status }) => statuses.includes(status));
    return pick(suited.length > 0 && chance(85) ? suited : issues);
  };
  const id = (statuses?: readonly string[]) => issueIn(statuses).id;
  const anyId = (statuses?: readonly string[]) => (chance(3) ? UNKNOWN : id(statuses));
  const number = (name: string) => Number(/\d+/.exec(name));
  /** Only an older issue, so that no cycle forms. */
  const parentOf = (child?: string) => {
    const older = issues.filter((issue) => !child || number(issue.id) < number(child));
    const epics = older.filter(({ type }) => type === "epic");
    return pick(epics.length > 0 && chance(80) ? epics : older)?.id ?? "";
  };

  const fieldFlags = (percent: number, child?: string) =>
    some(
      percent,
      ["--type", pick([...TYPES, "epic", "story"])],
      ["--priority", pick([...PRIORITIES, "1", "high"])],
      ["--points", pick(["1", "5", "13"])],
      ["--labels", some(50, ...LABELS).join() || "api"],
      ["--description", text()],
      ["--acceptance", text()],
      ["--parent", parentOf(child)],
      [pick(["--due", "--defer"]), pick(DAYS)],
    ).flat();
  const fields = (percent: number, child?: string) =>
    some<object>(
      percent,
      { type: chance(5) ? "saga" : pick([...TYPES, "epic"]) },
      { priority: chance(5) ? "P9" : pick(PRIORITIES) },
      { points: pick([0, 1, 2, 3, 4, 8, 21]) },
      { labels: some(50, ...LABELS) },
      { description: pick([text(), ""]) },
      { acceptance: text() },
      { parent_id: parentOf(child) },
      { minor: chance(40) },
      { [pick(["due_date", "defer_until"])]: pick([...DAYS, ""]) },
    );
  const reason = (percent = 50) => some(percent, ["--reason", text()]).flat();
  const handoffFlags = () => [
    "--done",
    text(),
    ...some(40, ...["--remaining", "--decision", "--uncertain"].map((flag) => [flag, text()])).flat(),
  ];

  const condition = (depth = 0): string => {
    if (depth < 2 && chance(40)) return `(${condition(depth + 1)} ${pick(["AND", "OR"])} ${condition(depth + 1)})`;
    return `${chance(15) ? "NOT " : ""}${pick([
      `status ${pick(["=", "!="])} ${pick(STATUSES)}`,
      `type = ${pick(TYPES)}`,
      `priority ${pick(["=", "<=", ">", "!="])} ${pick(PRIORITIES)}`,
      `points ${pick([">=", "<"])} 3`,
      `${pick(["title", "description"])} ${pick(["~", "!~"])} "${pick(WORDS)}"`,
      `${pick(["log.message", "comment.text", "handoff.done", "handoff.remaining"])} ~ "${pick(WORDS)}"`,
      `log.type = ${pick(["decision", "blocker"])}`,
      `"${pick(WORDS)}"`,
      `label(${pick(LABELS)})`,
      `labels ~ ${pick(LABELS)}`,
      `has(${pick(["labels", "parent", "description", "implementer"])})`,
      `is(${pick(STATUSES)})`,
      `any(type, bug, ${pick(TYPES)})`,
      `${pick(["child_of", "descendant_of", "blocks", "blocked_by"])}(${id()})`,
      `parent = ${id()}`,
      `linked_to("${pick(FILES)}")`,
      pick(["rework()", "is_ready()", "has_open_deps()", "minor = true", "created >= -7d", "updated < 2020-01-01"]),
    ])}`;
  };

  return { text, issueIn, id, anyId, parentOf, fieldFlags, fields, reason, handoffFlags, condition };
}
