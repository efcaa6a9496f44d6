import { AlarmClock, Inbox } from "lucide-react";
import { useIsLoading, useSelectedProjects } from "#web/live/hooks.ts";
import { refOf } from "#web/live/issue-ref.ts";
import { setParams, useParam } from "#web/live/url.ts";
import { Button } from "#web/ui/button.tsx";
import { PageHeader } from "#web/ui/layout.tsx";
import { Empty } from "#web/ui/notice.tsx";
import { AbsenceSummary, useAbsence } from "./absence.tsx";
import { useEntries, useEntrySources } from "./entries.ts";
import { InboxList } from "./inbox-list.tsx";
import { ItemScreen } from "./item-screen.tsx";
import { useQueue } from "./queue.ts";
import { InboxSettings } from "./settings.tsx";
import { UnlandedList } from "./unlanded-list.tsx";

export function InboxPage() {
  const projects = useSelectedProjects();
  const loading = useIsLoading(projects) || projects.some(({ state, indexed }) => state === "live" && !indexed);
  const { waiting, snoozed } = useEntries(useEntrySources(projects));
  const showSnoozed = useParam("aside") !== "" && snoozed.length > 0;
  const entries = showSnoozed ? snoozed : waiting;
  const [absence, forgetAbsence] = useAbsence();

  const open = useParam("item");
  const queue = useQueue(entries, open);
  if (open) return <ItemScreen key={open} issue={refOf(open)} queue={queue} />;

  return (
    <>
      <PageHeader title="Inbox">
        <div className="ml-auto flex flex-wrap items-center gap-0.5">
          {snoozed.length > 0 && (
            <Button
              variant="quiet"
              icon={AlarmClock}
              aria-pressed={showSnoozed}
              onClick={() => setParams({ aside: showSnoozed ? null : "1" })}
            >
              {snoozed.length} snoozed or dismissed
            </Button>
          )}
          <InboxSettings />
        </div>
      </PageHeader>
      {absence && <AbsenceSummary absence={absence} projects={projects} onClose={forgetAbsence} />}
      {entries.length > 0 ? (
        <InboxList entries={entries} queue={queue} snoozed={showSnoozed} />
      ) : loading ? (
        <p className="m-auto text-muted">Loading…</p>
      ) : (
        projects.some(({ state }) => state === "live") && (
          <Empty icon={Inbox} title="Nothing needs you">
            <p>Work appears here when an agent submits it, is blocked, asks a question or falls silent.</p>
          </Empty>
        )
      )}
      <UnlandedList projects={projects} />
    </>
  );
}
