import type { Detail } from "#shared/api.ts";
import { type Ask, openAsks } from "#shared/inbox.ts";
import { useProject } from "#web/live/hooks.ts";
import { type IssueRef, keyOf } from "#web/live/request.ts";
import { draftNames, readDraft, useDraftNames } from "#web/ui/stored.ts";

export function useAsks({ project }: Pick<IssueRef, "project">, detail: Detail): Ask[] {
  return openAsks(detail, useProject(project)?.ownSessions ?? []);
}

export const answerDraft = (issue: IssueRef, question: string) => `answer:${keyOf(issue)}:${question}`;

/** The open questions, then those that the agent dropped or reworded while an answer was begun or `focused`. */
export function useQuestions(issue: IssueRef, asks: Ask[], focused: string[]): string[] {
  const begun = [...useDraftNames(answerDraft(issue, "")), ...focused].sort();
  return [...new Set([...asks.map(({ text }) => text), ...begun])];
}

export function hasUnsentAnswer(issue: IssueRef): boolean {
  return draftNames(answerDraft(issue, "")).some((question) => readDraft(answerDraft(issue, question)).trim());
}
