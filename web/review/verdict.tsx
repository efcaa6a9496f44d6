import type { Detail } from "#shared/api.ts";
import { MoveForm } from "#web/editing/move/move-form.tsx";
import type { SeenVersion } from "#web/issue/seen-version.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { Failure } from "#web/ui/notice.tsx";
import type { VerdictState } from "./use-verdict.ts";

interface VerdictProps {
  issue: IssueRef;
  detail: Detail;
  version: SeenVersion;
  form: VerdictState;
  /** Whether the issue is in review. It stays mounted when that ends, since its own verdict ends it. */
  active: boolean;
}

export function Verdict({ issue, detail, version, form, active }: VerdictProps) {
  const { choose, write, reason, approving } = form;
  // A reason stays in view when someone else ends the review.
  const holdsText = reason.text !== "" && !detail.issue.deleted_at;
  if (!active && !write.pending && !holdsText) return <Failure error={write.error} className="m-4" />;
  const offered = detail.issue.available_transitions ?? [];
  return (
    <footer
      data-quotes={active ? "" : undefined}
      data-verdict
      className="sticky bottom-0 z-20 order-last shrink-0 border-t bg-surface px-4 py-3"
    >
      <MoveForm
        {...{ issue, detail, version, form }}
        sends={active ? (approving ? "approve" : "reject") : undefined}
        keys={approving ? { approve: "mod+Enter" } : { approve: "a", reject: reason.text ? "mod+Enter" : "r" }}
      />
      {active && !offered.includes("approve") && !write.error && (
        <button type="button" className="link mt-2 text-xs" onClick={() => choose("approve")}>
          Try to approve anyway, and see td's reason
        </button>
      )}
    </footer>
  );
}
