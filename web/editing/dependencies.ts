import { useState } from "react";
import type { Detail } from "#shared/api.ts";
import { openIssue } from "#web/issue/open-issue.tsx";
import { send } from "#web/live/client.ts";
import { refOf } from "#web/live/issue-ref.ts";
import { detailQuery, queryClient } from "#web/live/queries.ts";
import { useShortcuts } from "#web/ui/shortcuts.ts";
import { useWrite } from "#web/ui/use-write.ts";
import { choose } from "./choose.tsx";
import { withConsent } from "./consent.tsx";
import { issueOptions } from "./find-issues.tsx";
import { inTurn } from "./turns.ts";

type Edge = [waiting: string, target: string];

interface Change {
  method: "PUT" | "DELETE";
  edge: Edge;
}

async function writeEdge(project: string, { method, edge: [id, target] }: Change): Promise<void> {
  const route = `${method} /projects/:project/issues/:id/dependencies/:target` as const;
  await withConsent({ project, id }, (consent) =>
    inTurn(project, () => send(route, { params: { project, id, target }, body: consent })),
  );
  await queryClient.invalidateQueries(detailQuery({ project, id: target }));
}

/** An issue's dependencies in both directions, and the ways to change them. */
export function useDependencies(project: string, { issue, dependencies, blocked_by }: Detail) {
  const { error, attempt } = useWrite(issue.id, () => openIssue({ project, id: issue.id }));
  const [sending, setSending] = useState<Change[]>([]);
  async function change(made: Change): Promise<void> {
    setSending((changes) => [...changes, made]);
    await attempt(writeEdge(project, made));
    setSending((changes) => changes.filter((other) => other !== made));
  }

  const side = (title: string, action: string, ids: string[], edgeTo: (other: string) => Edge) => ({
    title,
    action,
    ids,
    offer: (search: string) =>
      issueOptions({ projects: [project], search, exclude: ({ id }) => id === issue.id || ids.includes(id) }),
    add: (key: string) => change({ method: "PUT", edge: edgeTo(refOf(key).id) }),
    remove: (other: string) => change({ method: "DELETE", edge: edgeTo(other) }),
  });
  const awaited = new Set(dependencies.map((edge) => edge.depends_on_id));
  const waiting = new Set(blocked_by.map((edge) => edge.issue_id));
  for (const { method, edge } of sending) {
    const [ids, other] = edge[0] === issue.id ? [awaited, edge[1]] : [waiting, edge[0]];
    if (method === "PUT") ids.add(other);
    else ids.delete(other);
  }
  const sides = [
    side("Waits for", "Add dependency", [...awaited], (other) => [issue.id, other]),
    side("Blocks", "Add dependent", [...waiting], (other) => [other, issue.id]),
  ];

  const shortcuts = sides.map(({ title, action, offer, add }) => ({
    keys: [],
    label: action,
    async run() {
      const key = await choose([{ project, ...issue }], { label: title, options: [], typed: offer });
      if (key) add(key);
    },
  }));
  useShortcuts("Issue", issue.deleted_at ? [] : shortcuts);
  return { sides, error };
}
