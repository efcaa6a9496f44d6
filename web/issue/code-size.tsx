import { TriangleAlert } from "lucide-react";
import { Link } from "wouter";
import type { Size, Work } from "#shared/review.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { plural } from "#web/ui/words.tsx";
import { reviewHref } from "./open-issue.tsx";

export function Counts({ additions, deletions }: Omit<Size, "files">) {
  return (
    <span className="flex shrink-0 gap-1.5 text-xs tabular-nums">
      {additions > 0 && <span className="text-success">+{additions.toLocaleString("en")}</span>}
      {deletions > 0 && <span className="text-danger">−{deletions.toLocaleString("en")}</span>}
    </span>
  );
}

/** How much code a verdict covers, for where that code is not on screen. */
export function CodeSize({ issue, work, onLeave }: { issue: IssueRef; work?: Work; onLeave?: () => void }) {
  return (
    <p className="flex min-h-5 flex-wrap items-center gap-x-2 text-muted text-xs">
      {!work ? "Reading the code…" : work.version ? `${plural(work.size.files, "file")} changed` : "No code was found."}
      {work && <Counts {...work.size} />}
      {work && work.doubts.length > 0 && (
        <span className="flex items-center gap-1 text-warning" title={work.doubts.join("\n")}>
          <TriangleAlert className="size-3" /> May hold other work
        </span>
      )}
      <Link href={reviewHref(issue)} className="link" onClick={onLeave}>
        Review the code
      </Link>
    </p>
  );
}
