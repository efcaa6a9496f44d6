import { Copy, GitMerge } from "lucide-react";
import { Link } from "wouter";
import type { ProjectInfo } from "#shared/protocol.ts";
import type { Unlanded } from "#shared/review.ts";
import { ProjectName } from "#web/issue/badges.tsx";
import { describeLanding } from "#web/issue/landing.tsx";
import { reviewHref } from "#web/issue/open-issue.tsx";
import { useUnlanded } from "#web/issue/unlanded.ts";
import { useRow } from "#web/live/hooks.ts";
import { keyOf } from "#web/live/issue-ref.ts";
import { Button } from "#web/ui/button.tsx";
import { copyText } from "#web/ui/copy.tsx";
import { plural } from "#web/ui/words.tsx";

function UnlandedRow({ item }: { item: Unlanded & { project: string } }) {
  const { id, project, command, dependents } = item;
  const row = useRow(item);
  return (
    <li className="flex items-start border-line/60 border-b pr-2 hover:bg-subtle">
      <Link href={reviewHref(item)} className="flex min-w-0 grow items-start gap-2 py-2 pr-2 pl-4 leading-5">
        <span className="flex h-5 shrink-0 items-center gap-2 text-muted">
          <GitMerge />
          <span className="font-mono text-xs @max-lg:hidden">{id}</span>
        </span>
        <span className="flex min-w-0 grow flex-wrap items-center gap-x-2">
          {row?.title}
          {dependents.length > 0 && (
            <span className="chip text-warning">Holds up {plural(dependents.length, "issue")}</span>
          )}
          <span className="w-full text-muted">{describeLanding(item)}</span>
        </span>
        <ProjectName project={project} className="h-5 max-w-32 shrink-0 text-muted text-xs @max-lg:hidden" />
      </Link>
      {command && (
        <Button
          variant="quiet"
          icon={Copy}
          className="mt-1"
          title={command}
          onClick={() => copyText(command, "the command")}
        >
          <span className="@max-lg:sr-only">Copy command</span>
        </Button>
      )}
    </li>
  );
}

/** It needs a command and no decision, so it stands apart from the queue and its count. */
export function UnlandedList({ projects }: { projects: ProjectInfo[] }) {
  const all = useUnlanded();
  const items = projects.flatMap(({ id: project }) => all[project]?.map((item) => ({ ...item, project })) ?? []);
  if (items.length === 0) return null;
  items.sort((a, b) => b.dependents.length - a.dependents.length || a.approved - b.approved);
  return (
    <details open className="@container max-h-[35%] shrink-0 overflow-y-auto border-t">
      <summary className="sticky top-0 border-b bg-subtle px-4 py-2 font-medium">
        Approved, not merged <span className="ml-1 font-normal text-muted tabular-nums">{items.length}</span>
      </summary>
      <ul aria-label="Approved, not merged">
        {items.map((item) => (
          <UnlandedRow key={keyOf(item)} item={item} />
        ))}
      </ul>
    </details>
  );
}
