import type { Consent } from "#shared/inputs.ts";
import { hasCode } from "#web/live/api-error.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { confirm } from "#web/ui/confirm.tsx";
import { IssueNames } from "./issue-names.tsx";

export function confirmVoiding(issues: IssueRef[]): Promise<boolean> {
  return confirm({
    title: issues.length === 1 ? "Void the recorded approval?" : `Void ${issues.length} recorded approvals?`,
    action: "Change anyway",
    body: (
      <>
        <p>td drops an approval when what was approved changes. Undoing the change does not bring it back.</p>
        <IssueNames issues={issues} />
      </>
    ),
  });
}

/** Makes a write, asking first if it would void a recorded approval. Gives nothing if the user declines. */
export async function withConsent<Result>(
  issue: IssueRef,
  write: (consent: Consent) => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await write({});
  } catch (error) {
    if (!hasCode(error, "voids_approval")) throw error;
    return (await confirmVoiding([issue])) ? write({ voidApproval: true }) : undefined;
  }
}
