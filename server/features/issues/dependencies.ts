import type { Project } from "#server/projects/project.ts";
import { writeIssue } from "#server/writes/write.ts";
import type { Consent } from "#shared/inputs.ts";
import type { IssueDetail } from "#shared/td.ts";
import { findIssue, idOf, requireConsent } from "./edit.ts";

const edgeTo = (detail: IssueDetail, target: string) =>
  detail.dependencies.find((edge) => edge.depends_on_id === target);

/** Makes `id` wait for another issue. If it already does, nothing is sent. */
export function addDependency(project: Project, id: string, typed: string, consent: Consent) {
  const target = idOf(project, typed);
  return writeIssue(project, id, {
    async send(td, before) {
      await findIssue(project, target);
      if (edgeTo(before, target)) return;
      requireConsent(before.issue, consent);
      await td.addDependency(before.issue.id, target);
    },
    landed: (after) => edgeTo(after, target) !== undefined,
  });
}

export function removeDependency(project: Project, id: string, target: string, consent: Consent) {
  return writeIssue(project, id, {
    async send(td, before) {
      const edge = edgeTo(before, target);
      if (!edge) return;
      requireConsent(before.issue, consent);
      await td.removeDependency(before.issue.id, edge.dep_id);
    },
    landed: (after) => edgeTo(after, target) === undefined,
  });
}
