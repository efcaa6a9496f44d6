import { notifyManager } from "@tanstack/react-query";
import { useState } from "react";
import { openIssue } from "#web/issue/open-issue.tsx";
import type { IssueRef } from "#web/live/request.ts";
import { toast } from "#web/ui/toast.tsx";
import { useIsShown } from "#web/ui/use-write.ts";

/** The writes of one of the panel's controls. A refusal shows beside it, or in a toast if the user has moved on. */
export function useWrites(issue: IssueRef) {
  const [error, setError] = useState<Error>();
  const isShown = useIsShown();

  /** Resolves once the panel shows the write's result, or with nothing if it was refused. */
  async function attempt<Result>(write: Promise<Result>): Promise<Result | undefined> {
    setError(undefined);
    const result = await write.catch((refusal: Error) => {
      const action = { label: "Open", run: () => openIssue(issue) };
      if (isShown()) setError(refusal);
      else toast(`${issue.id}: ${refusal.message}`, { failure: true, action });
      return undefined;
    });
    await new Promise<void>((resolve) => notifyManager.schedule(resolve));
    return result;
  }

  return { error, attempt, forgetError: () => setError(undefined) };
}
