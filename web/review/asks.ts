import type { Detail } from "#shared/api.ts";
import { type Ask, openAsks } from "#shared/inbox.ts";
import { useBegunQuestions } from "#web/editing/drafts.ts";
import { useProject } from "#web/live/hooks.ts";
import type { IssueRef } from "#web/live/request.ts";

export function useAsks({ project }: Pick<IssueRef, "project">, detail: Detail): Ask[] {
  return openAsks(detail, useProject(project)?.ownSessions ?? []);
}

/** The open questions, then those that the agent dropped or reworded while an answer was begun or `focused`. */
export function useQuestions(issue: IssueRef, asks: Ask[], focused: string[]): string[] {
  const begun = [...useBegunQuestions(issue), ...focused].sort();
  return [...new Set([...asks.map(({ text }) => text), ...begun])];
}
