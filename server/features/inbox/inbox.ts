import type { Project } from "#server/projects/project.ts";
import type { InboxItem } from "#shared/inbox.ts";
import { itemFor } from "./rules.ts";

function itemOf(project: Project, id: string): InboxItem | undefined {
  const issue = project.replica.issues.get(id);
  const history = project.replica.histories.get(id);
  if (!issue || issue.status === "closed") return undefined;
  const { logs = [], comments = [], handoffs = [], activeReview } = history ?? {};
  const known = { ...issue, active_review: activeReview ?? undefined };
  return itemFor({ issue: known, logs, comments, latest_handoff: handoffs.at(-1) ?? null }, project.info.ownSessions);
}

/** Keeps a project's inbox in step with its replica. */
export function followInbox(project: Project): void {
  const inbox = project.collection("inbox");
  const reading = new Set<string>();

  function update(ids: Iterable<string>, initial: boolean): void {
    const items: InboxItem[] = [];
    const gone: string[] = [];
    const unread: string[] = [];
    for (const id of ids) {
      const item = itemOf(project, id);
      const detailed = project.replica.histories.get(id)?.detailed;
      // Only a detail has the comments, which tell whether a question has been answered.
      if (item && detailed) items.push(item);
      else if (item?.kind === "review") items.push({ ...item, stamp: "" });
      else gone.push(id);
      if (item && !detailed && !reading.has(id)) unread.push(id);
    }
    inbox.update(items, gone, initial);
    if (project.info.indexed && project.info.state === "live" && unread.length > 0) void read(unread);
  }

  async function read(ids: string[]): Promise<void> {
    for (const id of ids) reading.add(id);
    // A failure ends the connection, and the next one brings another update.
    await project.refresh(ids).catch(() => {});
    for (const id of ids) reading.delete(id);
  }

  project.on("revisions", ({ issues, histories, initial }) =>
    update(new Set([...issues, ...histories].map(({ id }) => id)), initial),
  );
  project.on("info", () => project.info.state === "live" && update(project.replica.issues.keys(), true));
}
