import type { Project } from "#server/projects/project.ts";
import { NO_HISTORY } from "#server/replica/history.ts";
import { type IssueTimeline, timelinesOf } from "#server/timeline/timelines.ts";
import type { InboxItem } from "#shared/inbox.ts";
import { itemFor, lastWorkOn } from "./items.ts";

/** Keeps a project's inbox in step with its timelines. */
export function followInbox(project: Project): void {
  const inbox = project.collections.inbox;
  const timelines = timelinesOf(project);
  const { issues, histories } = project.replica;
  const workBelow = new Map<string, number>();
  /** Issues whose item waits for the index or for their detail. */
  const unsure = new Set<string>();
  const reading = new Set<string>();

  /** Work on a child is a sign of life in its ancestors. Returns those for which it is news. */
  function tellAncestors({ issue, events }: IssueTimeline): string[] {
    const time = issue?.parent_id ? lastWorkOn(issue, events) : 0;
    const told: string[] = [];
    for (let id = issue?.parent_id; id && (workBelow.get(id) ?? 0) < time; id = issues.get(id)?.parent_id) {
      workBelow.set(id, time);
      told.push(id);
    }
    return told;
  }

  function itemOf({ id, issue, ...timeline }: IssueTimeline): InboxItem | undefined {
    const history = histories.get(id) ?? NO_HISTORY;
    const item = issue && itemFor(issue, timeline, history, workBelow.get(id) ?? 0);
    unsure.delete(id);
    // Only a detail has the comments, which tell whether a question has been answered.
    if (!item || (history.detailed && project.info.indexed)) return item;
    unsure.add(id);
    return history.detailed || item.kind === "review" ? { ...item, stamp: "" } : undefined;
  }

  function update(changed: IssueTimeline[], initial: boolean): void {
    const ancestors = [...new Set(changed.flatMap(tellAncestors))].filter((id) => inbox.get(id));
    const all = [...changed, ...ancestors.map((id) => timelines.of(id))];
    const items = new Map(all.map((timeline) => [timeline.id, itemOf(timeline)]));
    const gone = [...items.keys()].filter((id) => !items.get(id));
    inbox.update(
      [...items.values()].flatMap((item) => item ?? []),
      gone,
      initial,
    );
    if (project.info.indexed && project.info.state === "live") void readUnsure();
  }

  async function readUnsure(): Promise<void> {
    const ids = [...unsure].filter((id) => !reading.has(id));
    if (ids.length === 0) return;
    for (const id of ids) reading.add(id);
    // A failure ends the connection, and the next one brings another update.
    await project.refresh(ids).catch(() => {});
    for (const id of ids) reading.delete(id);
  }

  timelines.on("changed", update);
  project.on("info", () =>
    update(
      Array.from(unsure, (id) => timelines.of(id)),
      true,
    ),
  );
}
