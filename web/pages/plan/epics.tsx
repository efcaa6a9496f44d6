import { ChevronDown, ChevronRight } from "lucide-react";
import { useState } from "react";
import { byText } from "#shared/order.ts";
import { IssueLine } from "#web/issue/open-issue.tsx";
import type { IssueRow } from "#web/live/store.ts";
import { Button, IconButton } from "#web/ui/button.tsx";
import { type Branch, isFinished } from "./epic-tree.ts";
import { FigureLink } from "./figure-link.tsx";
import { StatusBar } from "./status-bar.tsx";
import { Nothing, Tile } from "./tile.tsx";
import { belowId, type Plan } from "./use-plan.ts";

const METHOD =
  "Progress is what is closed among all the issues under an epic, at any depth: by their number, and by their points where they have any. The epic itself does not count. A finished epic is closed, with everything under it.";

const FIRST = 12;
const MORE = 100;

type Branches = Array<Branch<IssueRow>>;

const inOrder = (branches: Branches) =>
  branches.toSorted(
    (a, b) =>
      Number(isFinished(a)) - Number(isFinished(b)) ||
      Number(b.total > 0) - Number(a.total > 0) ||
      byText(a.row.priority, b.row.priority) ||
      a.row.created - b.row.created ||
      byText(a.row.id, b.row.id),
  );

function Progress({ branch: { row, counts, total, points, closedPoints } }: { branch: Branch<IssueRow> }) {
  return (
    <div className="flex items-center gap-3 pr-1.5 pl-8.5 text-muted text-xs tabular-nums">
      <StatusBar
        project={row.project}
        counts={counts}
        figureOf={(status) => belowId(row.id, status)}
        className="grow"
      />
      <FigureLink
        project={row.project}
        figure={belowId(row.id)}
        className="min-w-44 shrink-0 text-right leading-6 hover:text-ink hover:underline"
      >
        {counts.closed ?? 0} of {total} closed{points > 0 && ` · ${closedPoints} of ${points} pts`}
      </FigureLink>
    </div>
  );
}

function Item({ branch }: { branch: Branch<IssueRow> }) {
  const [expanded, expand] = useState(false);
  const { row, children } = branch;
  return (
    <li>
      <div className="flex items-center">
        {children.length > 0 ? (
          <IconButton
            icon={expanded ? ChevronDown : ChevronRight}
            label={`Issues under ${row.title}`}
            aria-expanded={expanded}
            onClick={() => expand(!expanded)}
          />
        ) : (
          <span className="w-7 shrink-0" />
        )}
        <IssueLine issue={row} />
        {children.length === 0 && row.type === "epic" && (
          <span className="shrink-0 px-1.5 text-muted text-xs">Nothing under it</span>
        )}
        {children.length === 0 && row.points > 0 && (
          <span className="shrink-0 px-1.5 text-muted text-xs tabular-nums">{row.points} pts</span>
        )}
      </div>
      {children.length > 0 && <Progress branch={branch} />}
      {expanded && <List branches={children} className="mb-1 ml-3.5 border-l" />}
    </li>
  );
}

function List({ branches, className }: { branches: Branches; className: string }) {
  const [shown, setShown] = useState(FIRST);
  return (
    <ul className={className}>
      {inOrder(branches)
        .slice(0, shown)
        .map((branch) => (
          <Item key={branch.row.id} branch={branch} />
        ))}
      {branches.length > shown && (
        <li>
          <Button variant="quiet" className="ml-6 text-xs" onClick={() => setShown(shown + MORE)}>
            {(branches.length - shown).toLocaleString("en")} more
          </Button>
        </li>
      )}
    </ul>
  );
}

export function Epics({ plan }: { plan: Plan }) {
  const { epics } = plan.tree;
  const [withFinished, setWithFinished] = useState(false);
  const unfinished = epics.filter((epic) => !isFinished(epic));
  const shown = withFinished || unfinished.length === 0 ? epics : unfinished;
  const toggle = unfinished.length > 0 && unfinished.length < epics.length && (
    <Button variant="quiet" aria-pressed={withFinished} onClick={() => setWithFinished(!withFinished)}>
      Finished ({epics.length - unfinished.length})
    </Button>
  );
  return (
    <Tile title="Epics" method={METHOD} aside={toggle}>
      {shown.length > 0 ? (
        <List branches={shown} className="-mx-1.5 flex flex-col gap-1" />
      ) : (
        <Nothing>No epics. Agents make one with td epic create.</Nothing>
      )}
    </Tile>
  );
}
