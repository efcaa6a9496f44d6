import { useMutation } from "@tanstack/react-query";
import type { Detail } from "#shared/api.ts";
import { choose } from "#web/issue/triage/choose.tsx";
import { expire } from "#web/live/queries.ts";
import { refOf } from "#web/live/request.ts";
import { writeIssue } from "#web/live/writes.ts";
import { useShortcuts } from "#web/ui/shortcuts.ts";
import { withConsent } from "./consent.tsx";
import { issueOptions } from "./find-issues.tsx";

type Edge = [waiting: string, target: string];

async function writeEdge(project: string, method: "PUT" | "DELETE", [id, target]: Edge): Promise<void> {
  const path = `/dependencies/${encodeURIComponent(target)}`;
  await withConsent({ project, id }, (consent) => writeIssue({ project, id }, method, path, consent));
  expire({ topic: "issue", project, ids: [target] });
}

/** An issue's dependencies in both directions, and the ways to change them. */
export function useDependencies(project: string, { issue, dependencies, blocked_by }: Detail) {
  const { mutate, error } = useMutation({
    mutationFn: ([method, edge]: ["PUT" | "DELETE", Edge]) => writeEdge(project, method, edge),
  });

  const side = (title: string, action: string, ids: string[], edgeTo: (other: string) => Edge) => ({
    title,
    action,
    ids,
    offer: (search: string) =>
      issueOptions({ projects: [project], search, exclude: ({ id }) => id === issue.id || ids.includes(id) }),
    add: (key: string) => mutate(["PUT", edgeTo(refOf(key).id)]),
    remove: (other: string) => mutate(["DELETE", edgeTo(other)]),
  });
  const awaited = dependencies.map((edge) => edge.depends_on_id);
  const waiting = blocked_by.map((edge) => edge.issue_id);
  const sides = [
    side("Waits for", "Add dependency", awaited, (other) => [issue.id, other]),
    side("Blocks", "Add dependent", waiting, (other) => [other, issue.id]),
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
