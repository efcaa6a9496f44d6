import { useMutation } from "@tanstack/react-query";
import type { ProjectInfo } from "#shared/protocol.ts";
import { send } from "#web/live/client.ts";
import { useSelectedProjects } from "#web/live/hooks.ts";
import { type Unconfirmed, useLive } from "#web/live/store.ts";
import { useStoredProblems } from "#web/live/stored.ts";
import { Button } from "#web/ui/button.tsx";
import { Notice } from "#web/ui/notice.tsx";
import { Ago } from "#web/ui/time.tsx";
import { plural } from "#web/ui/words.tsx";

const BANNER = "rounded-none border-b px-4";

function ProjectBanner({ project: { id, name, state, problem, progress, syncedAt } }: { project: ProjectInfo }) {
  const retry = useMutation({ mutationFn: () => send("POST /projects/:project/retry", { params: { project: id } }) });
  if (progress && !problem) {
    return (
      <Notice
        className={BANNER}
        action={
          <progress
            aria-label={`Loading ${name}`}
            value={progress.loaded}
            max={progress.total}
            className="self-center"
          />
        }
      >
        Loading {name}: {progress.loaded.toLocaleString("en")} of {plural(progress.total, "issue")}
      </Notice>
    );
  }
  const broken = state === "failed" || state === "reconnecting";
  if (!broken && !problem) return null;
  return (
    <Notice
      tone={state === "failed" ? "danger" : "warning"}
      className={BANNER}
      action={broken && <Button onClick={() => retry.mutate()}>Retry</Button>}
    >
      <strong className="font-semibold">{name}:</strong> {problem?.message ?? "Reconnecting."}{" "}
      {problem?.link && (
        <a href={problem.link} target="_blank" rel="noreferrer" className="underline">
          {problem.link}
        </a>
      )}{" "}
      {broken && syncedAt && (
        <span>
          Last synced <Ago time={syncedAt} />.
        </span>
      )}
    </Notice>
  );
}

function nameChanges(writes: Unconfirmed[]): string {
  const ids = [...new Set(writes.map(({ issue }) => issue))];
  const issues = ids.length > 3 ? plural(ids.length, "issue") : new Intl.ListFormat("en").format(ids);
  const to = ids.includes("") ? "" : ` to ${issues}`;
  return writes.length > 1 ? `${writes.length} changes${to} were` : `your change${to} was`;
}

/** Whatever makes the page less than live, and what to do about it. */
export function Banners() {
  const offlineSince = useLive((state) => state.offlineSince);
  const outdated = useLive((state) => state.outdated);
  const unconfirmed = useLive((state) => state.unconfirmed);
  const projects = useSelectedProjects();
  const storedProblems = useStoredProblems();
  return (
    <div className="max-h-[30vh] shrink-0 overflow-y-auto">
      {outdated && (
        <Notice className={BANNER} action={<Button onClick={() => location.reload()}>Reload</Button>}>
          td-tower has been updated. Reload to get the new page; your drafts are kept.
        </Notice>
      )}
      {unconfirmed.length > 0 && (
        <Notice tone="danger" className={BANNER}>
          It is not known yet whether {nameChanges(unconfirmed)} saved. {unconfirmed[0]?.cause} This page will find out,
          and sends nothing twice.
        </Notice>
      )}
      {storedProblems.map((problem) => (
        <Notice key={problem} tone="warning" className={BANNER}>
          {problem}
        </Notice>
      ))}
      {offlineSince ? (
        <Notice tone="danger" className={BANNER}>
          Offline: td-tower is not answering. Last synced <Ago time={offlineSince} />. If it has stopped, start it again
          and this page will reconnect.
        </Notice>
      ) : (
        projects.map((project) => <ProjectBanner key={project.id} project={project} />)
      )}
    </div>
  );
}
