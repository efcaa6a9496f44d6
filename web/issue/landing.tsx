import type { Landing } from "#shared/review.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { CopyLine } from "#web/ui/copy.tsx";
import { Notice } from "#web/ui/notice.tsx";
import { plural } from "#web/ui/words.tsx";
import { IssueLink } from "./open-issue.tsx";
import { useUnlanded, useUnlandedDependencies } from "./unlanded.ts";

const MOST_CONFLICTS = 3;

export function describeLanding({ state, branch, base, ahead, behind, conflicts }: Landing): string {
  if (state === "merged") return `Merged into ${base}.`;
  if (state === "uncommitted") return `Not committed yet${branch ? `, on ${branch}` : ""}.`;
  const more = conflicts.length > MOST_CONFLICTS ? ` and ${conflicts.length - MOST_CONFLICTS} more` : "";
  const clash = conflicts.length > 0 ? ` It conflicts in ${conflicts.slice(0, MOST_CONFLICTS).join(", ")}${more}.` : "";
  if (ahead === 0) return `Not merged into ${base}, and no branch or checkout holds it.`;
  const apart = `${plural(ahead, "commit")} ahead of ${base}${behind > 0 ? ` and ${behind} behind` : ""}`;
  return `Not merged: ${branch ?? "it is on no branch, and"} is ${apart}.${clash}`;
}

export function LandingNotice({ landing }: { landing: Landing }) {
  return (
    <div className="flex flex-col gap-1">
      <Notice tone={landing.state === "merged" ? "info" : "warning"}>{describeLanding(landing)}</Notice>
      {landing.command && <CopyLine text={landing.command} what="the command" />}
    </div>
  );
}

export function UnlandedDependencies({ issue }: { issue: IssueRef }) {
  return useUnlandedDependencies(issue).map(({ id }) => (
    <Notice key={id} tone="warning">
      It depends on{" "}
      <IssueLink issue={{ ...issue, id }} className="underline">
        {id}
      </IssueLink>
      , which is approved but not merged.
    </Notice>
  ));
}

/** For an issue's panel: its own work, or that which it depends on. */
export function UnlandedNotices({ issue }: { issue: IssueRef }) {
  const own = useUnlanded((all) => all[issue.project]?.find(({ id }) => id === issue.id));
  return own ? <LandingNotice landing={own} /> : <UnlandedDependencies issue={issue} />;
}
