import type { Detail } from "#shared/api.ts";
import { type Ask, openAsks } from "#shared/inbox.ts";
import { useProject } from "#web/live/hooks.ts";
import { type IssueRef, keyOf } from "#web/live/request.ts";

export function useAsks({ project }: Pick<IssueRef, "project">, detail: Detail): Ask[] {
  return openAsks(detail, useProject(project)?.ownSessions ?? []);
}

export const answerDraft = (issue: IssueRef, ask: Ask) => `answer:${keyOf(issue)}:${ask.text}`;
