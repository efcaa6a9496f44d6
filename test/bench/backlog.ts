import type { SeedIssue } from "#test/support/seed.ts";

const VERBS = "Fix Add Remove Cache Validate Document Split Retry Measure Migrate Rename Guard".split(" ");
const TOPICS = [
  ..."login session export import parser scheduler webhook invoice search upload".split(" "),
  ..."sidebar migration token queue report backup router locale audit billing".split(" "),
];
const PARTS = "timeout handler schema header cursor index layout limit worker client format retry".split(" ");
const OPEN_STATUSES = [...Array(6).fill("open"), "in_progress", "in_progress", "in_review", "blocked"];
const DAY = 86_400_000;

/** A word that only the issue with this index holds. Its digits come last, so that no other starts with it. */
export const markerOf = (index: number) => `ref${String(index).padStart(5, "0")}`;
export const idOf = (index: number) => `td-${(0xb00000 + index).toString(16)}`;
/** The first issues are P0 and in progress, so that every tool shows them on its first screen. */
export const LEADERS = 8;

export function randomSource(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48_271) % 0x7fffffff;
    return state / 0x7fffffff;
  };
}

/** 70% closed, with descriptions, logs, handoffs, epics and dependencies. The same seed gives the same backlog. */
export function backlog(size: number, seed: number): SeedIssue[] {
  const random = randomSource(seed);
  const pick = <Item>(items: Item[]) => items[Math.floor(random() * items.length)] as Item;
  const phrase = () => `${pick(VERBS)} the ${pick(TOPICS)} ${pick(PARTS)}`;
  const prose = (sentences: number) =>
    Array.from({ length: sentences }, () => `${phrase()} before the ${pick(TOPICS)} ${pick(PARTS)} runs.`).join(" ");
  const now = Date.now();

  return Array.from({ length: size }, (_, index): SeedIssue => {
    const leads = index < LEADERS;
    const status = leads ? "in_progress" : random() < 0.7 ? "closed" : pick(OPEN_STATUSES);
    const created = now - (20 + random() * 160) * DAY;
    const at = (days: number) => new Date(created + days * DAY).toISOString();
    const isEpic = index % 50 === 49;
    const worked = status !== "open";
    return {
      id: idOf(index),
      title: `${phrase()} ${markerOf(index)}`,
      description: `${prose(4)}\n\n- \`src/${pick(TOPICS)}/${pick(PARTS)}.ts\`\n- ${prose(1)}`,
      acceptance: `- ${prose(1)}\n- ${prose(1)}`,
      status,
      type: isEpic ? "epic" : pick(["task", "task", "bug", "feature", "chore"]),
      priority: leads ? "P0" : pick(["P1", "P2", "P2", "P3", "P4"]),
      points: pick([0, 1, 2, 3, 5, 8]),
      labels: [pick(TOPICS)],
      parent_id: !isEpic && index > 50 && random() < 0.5 ? idOf(index - (index % 50) - 1) : undefined,
      implementer_session: worked ? `ses_5eed0${index % 6}` : undefined,
      created_at: at(0),
      updated_at: at(4),
      closed_at: status === "closed" ? at(4) : undefined,
      logs: (worked ? ["progress", "decision", "progress"] : []).map((type, step) => ({
        type,
        message: prose(1),
        timestamp: at(1 + step),
      })),
      handoffs: worked ? [{ done: [`Finished step${markerOf(index)}`], remaining: [prose(1)], timestamp: at(4) }] : [],
      dependsOn: index > 20 && random() < 0.1 ? [idOf(index - 1 - Math.floor(random() * 10))] : [],
    };
  });
}
