import type { Dependency, Issue } from "#shared/td.ts";
import { Refusal } from "#tracker/rules/refusal.ts";
import { fullId } from "#tracker/rules/words.ts";
import { linkId } from "./ids.ts";
import { byIssue, findIssue, getIssue, idsOf, recordAction, voidApproval } from "./records.ts";
import type { Change, View } from "./view.ts";

export function dependencyOf(issue_id: string, depends_on_id: string, relation_type = "depends_on"): Dependency {
  return { dep_id: linkId("dep_", issue_id, depends_on_id, relation_type), issue_id, depends_on_id, relation_type };
}

export const blockersOf = (view: View, id: string): Issue[] =>
  view.store.dependencies.all({ issue_id: id }).flatMap((edge) => findIssue(view, edge.depends_on_id) ?? []);

export const dependentsOf = (view: View, id: string): Issue[] =>
  view.store.dependencies.all({ depends_on_id: id }).flatMap((edge) => findIssue(view, edge.issue_id) ?? []);

export const dependenciesOf = ({ store }: View, issues: Issue[]) =>
  byIssue(store.dependencies.among("issue_id", idsOf(issues)));

function waitsFor({ store }: View, id: string, otherId: string): boolean {
  const reached = new Set([id]);
  for (const issue_id of reached)
    for (const edge of store.dependencies.all({ issue_id })) reached.add(edge.depends_on_id);
  return reached.has(otherId);
}

/** Makes the first issue wait for the second. */
export function addDependency(change: Change, id: string, blockerId: string): Dependency {
  const edge = dependencyOf(getIssue(change, id).id, getIssue(change, blockerId).id);
  const { issue_id, depends_on_id } = edge;
  if (waitsFor(change, depends_on_id, issue_id)) {
    const message = `cannot make ${issue_id} wait for ${depends_on_id}: circular dependency`;
    throw new Refusal("invalid", message, `dep ${depends_on_id}`);
  }
  if (change.store.dependencies.find({ issue_id, depends_on_id })) {
    throw new Refusal("conflict", `${issue_id} already depends on ${depends_on_id}`);
  }
  change.store.dependencies.put(edge);
  recordAction(change, "add_dependency", { type: "issue_dependencies", id: edge.dep_id, after: edge });
  voidApproval(change, issue_id);
  return edge;
}

/** `target` is the blocker's id or the dependency's own. */
export function removeDependency(change: Change, id: string, target: string): Dependency {
  const issue = getIssue(change, id);
  const edges = change.store.dependencies.all({ issue_id: issue.id });
  const edge = edges.find(
    ({ dep_id, depends_on_id }) => [dep_id, depends_on_id].includes(target) || depends_on_id === fullId(target),
  );
  if (!edge) throw new Refusal("not_found", `${issue.id} has no dependency ${target}`, `dep ${issue.id}`);
  change.store.dependencies.remove(edge);
  recordAction(change, "remove_dependency", { type: "issue_dependencies", id: edge.dep_id, before: edge });
  voidApproval(change, issue.id);
  return edge;
}

/** For the CLI, where removing a dependency twice is no failure. The blocker may be one that an import only named. */
export function ensureNoDependency(change: Change, id: string, blockerId: string): Dependency {
  const edge = dependencyOf(getIssue(change, id).id, findIssue(change, blockerId)?.id ?? "");
  const { issue_id, depends_on_id } = edge;
  const absent = depends_on_id && !change.store.dependencies.find({ issue_id, depends_on_id });
  return absent ? edge : removeDependency(change, id, blockerId);
}

/** Replaces what an issue waits for, or what waits for it. Undefined leaves that side alone. */
export function setDependencies(change: Change, id: string, blockers?: string[], dependents?: string[]): void {
  const { dependencies } = change.store;
  const fullIds = (ids: string[] = []) => ids.map((typed) => getIssue(change, typed).id);
  const wanted = [
    ...fullIds(blockers).map((blocker) => dependencyOf(id, blocker)),
    ...fullIds(dependents).map((dependent) => dependencyOf(dependent, id)),
  ];
  const replaced = [
    ...(blockers ? dependencies.all({ issue_id: id }) : []),
    ...(dependents ? dependencies.all({ depends_on_id: id }) : []),
  ];
  for (const edge of replaced) {
    if (!wanted.some(({ dep_id }) => dep_id === edge.dep_id)) removeDependency(change, edge.issue_id, edge.dep_id);
  }
  for (const { issue_id, depends_on_id } of wanted) {
    if (!dependencies.find({ issue_id, depends_on_id })) addDependency(change, issue_id, depends_on_id);
  }
}
