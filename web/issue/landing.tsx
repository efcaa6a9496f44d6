import type { Landing } from "#shared/review.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { CopyLine } from "#web/ui/copy.tsx";
import { Notice } from "#web/ui/notice.tsx";
import { plural } from "#web/ui/words.tsx";
import { IssueLink } from "./open-issue.tsx";
import { useUnlanded, useUnlandedDependencies } from "./unlanded.ts";

const MOST_PATHS = 3;

const some = (paths: string[]) =>
  paths.slice(0, MOST_PATHS).join(", ") + (paths.length > MOST_PATHS ? ` and ${paths.length - MOST_PATHS} more` : "");

export function describeLanding({
  state,
  branch,
  base,
  ahead,
  behind,
  conflicts,
  unapproved,
  command,
}: Landing): string {
  if (state === "merged") return `Merged into ${base}.`;
  const more = unapproved.length > 0 && `It also holds changes to ${some(unapproved)} that were not approved here`;
  if (state === "uncommitted") {
    return `Not committed yet in the checkout${branch ? ` of ${branch}` : ""}.${more ? ` ${more}, so the command asks about each edit.` : ""}`;
  }
  if (ahead === 0) return `Not merged: neither ${base} nor a branch or checkout holds it as it was approved.`;
  const apart = `${plural(ahead, "commit")} ahead of ${base}${behind > 0 ? ` and ${behind} behind` : ""}`;
  return [
    `Not merged: ${branch ?? "it is on no branch, and"} is ${apart}.`,
    conflicts.length > 0 && `It conflicts in ${some(conflicts)}.`,
    more && `${more}${command ? ", which the command leaves out" : ""}.`,
  ]
    .filter(Boolean)
    .join(" ");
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
