import { expect } from "vitest";
import { agentsBySession } from "#shared/agents.ts";
import { newestFirst, type TimelineEvent } from "#shared/events.ts";
import { watch } from "#test/server/support.ts";
import type { ScratchProject } from "#test/support/project.ts";
import { rosterOf } from "#web/pages/agents/roster.ts";

const byId = <Item extends { id: string }>(items: Item[]) => new Map(items.map((item) => [item.id, item]));

/** What each page would say of a project, as the pages get it. */
export async function openPages(project: ScratchProject) {
  const watched = await watch(project);
  const { tab, dashboard, issue } = watched;
  tab.watch("feed", "summaries", "decisions");
  const agents = () => agentsBySession(tab.items(project, "sessions"));
  const nameOf = (session: string) =>
    agents()
      .get(session)
      ?.name.replace(/ on .*/, "") ?? "someone";
  const told = ({ actor, session, kind, text }: TimelineEvent) =>
    `${actor === "agent" ? nameOf(session) : actor} ${kind} ${text}`.trim();
  const detail = (id: string) => dashboard.call("GET", issue(id));

  return {
    ...watched,
    detail,
    /** Oldest first, without the creation. */
    feed: (id: string) =>
      tab
        .items(project, "feed")
        .filter((event) => event.issue === id && event.kind !== "create")
        .sort(newestFirst)
        .reverse()
        .map(told),
    timeline: async (id: string): Promise<string[]> => (await detail(id)).events.slice(1).map(told),
    /** What the Inbox says of an issue while nothing has been silent for long. */
    inbox(id: string) {
      const item = tab.items(project, "inbox").find((item) => item.id === id && item.kind !== "silent");
      return item && `${item.kind} ${nameOf(item.session)} ${item.note}`.trim();
    },
    item: (id: string) => tab.items(project, "inbox").find((item) => item.id === id),
    card: (name: string, silentBefore = 0) =>
      rosterOf({
        rows: byId(tab.items(project, "rows")),
        inbox: byId(tab.items(project, "inbox")),
        summaries: byId(tab.items(project, "summaries")),
        agents: agents(),
        ownSessions: tab.info(project)?.ownSessions ?? [],
        silentBefore,
      }).find(({ agent }) => nameOf(agent.id) === name),
    decisions: () => tab.items(project, "decisions").map(({ kind, text, results = [] }) => [kind, text, ...results]),
    resume: async (id: string): Promise<string> => (await dashboard.call("GET", `${issue(id)}/resume`)).text,
    async answer(id: string, question: string, answer: string, route = "description") {
      const { status } = (await detail(id)).issue;
      await dashboard.call("POST", `${issue(id)}/answers`, {
        seen: { status },
        route,
        answers: [{ question, answer }],
      });
    },
  };
}

export type Pages = Awaited<ReturnType<typeof openPages>>;

export const eventually = <Value>(read: () => Value) => expect.poll(read, { timeout: 20_000 });

export async function restart(project: ScratchProject, pages: Pages): Promise<Pages> {
  await pages.dashboard.stop();
  await project.flood();
  return openPages(project);
}
