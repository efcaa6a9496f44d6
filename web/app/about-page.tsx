import { useQuery } from "@tanstack/react-query";
import { Copy } from "lucide-react";
import type { About } from "#shared/api.ts";
import type { ProjectInfo } from "#shared/protocol.ts";
import { itemsOf } from "#web/live/hooks.ts";
import { get } from "#web/live/request.ts";
import { type LiveState, useLive } from "#web/live/store.ts";
import { Button } from "#web/ui/button.tsx";
import { copyText } from "#web/ui/copy.tsx";
import { PageHeader } from "#web/ui/layout.tsx";
import { Failure } from "#web/ui/notice.tsx";

/** Facts without a value are left out. */
interface Part {
  key: string;
  title: string;
  facts: Array<[name: string, value: string]>;
}

function part(key: string, title: string, facts: Record<string, string | undefined>): Part {
  return { key, title, facts: Object.entries(facts).flatMap(([name, value]) => (value ? [[name, value]] : [])) };
}

function describeProject(live: LiveState, project: ProjectInfo, about?: About): Part {
  const { id, name, tracker, state, problem, indexed, root } = project;
  const { version = "", server } = about?.backends[id] ?? {};
  return part(id, name, {
    Tracker: `${tracker} ${version}`.trim(),
    State: live.connection === "open" ? state : `${state}, when last heard of`,
    Problem: problem?.message,
    Server: server && `pid ${server.pid}, started by ${server.ours ? "td-tower" : "someone else"}`,
    Issues: `${itemsOf(live, "rows", id).size}, ${indexed ? "indexed" : "not yet indexed"}`,
    Folder: root,
  });
}

function describe(live: LiveState, about?: About): Part[] {
  const dashboard = part("", "td-tower", {
    Version: about && `${about.version}${live.demo ? ", showing the demo" : ""}`,
    Page: `${live.connection === "open" ? "connected" : live.connection}${live.outdated ? ", from another version" : ""}`,
    Node: about?.node,
    System: about?.system,
    Browser: navigator.userAgent,
    Settings: about?.settings,
  });
  return [dashboard, ...live.projects.map((project) => describeProject(live, project, about))];
}

const asText = ({ title, facts }: Part) => [title, ...facts.map(([name, value]) => `- ${name}: ${value}`)].join("\n");

export function AboutPage() {
  const live = useLive();
  const { data, error } = useQuery({
    // A server is replaced only with a change of state.
    queryKey: ["about", live.connection, live.projects.map(({ id, state }) => [id, state])],
    queryFn: ({ signal }) => get("GET /about", {}, signal),
    placeholderData: (previous) => previous,
    gcTime: 0,
  });
  const parts = describe(live, data);
  return (
    <>
      <PageHeader title="About">
        <Button className="ml-auto" icon={Copy} onClick={() => copyText(parts.map(asText).join("\n\n"), "the report")}>
          Copy for a bug report
        </Button>
      </PageHeader>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section aria-label="Report" tabIndex={0} className="overflow-y-auto p-4 -outline-offset-2">
        <div className="flex max-w-3xl flex-col gap-5">
          <p className="text-muted">
            The copy holds what you see here: project names and folders, but no secret and no text from issues.
          </p>
          <Failure error={error} />
          {parts.map(({ key, title, facts }) => (
            <div key={key}>
              <h2 className="mb-1.5 border-b pb-1.5 font-semibold">{title}</h2>
              <dl className="flex flex-col gap-1">
                {facts.map(([name, value]) => (
                  <div key={name} className="flex gap-3">
                    <dt className="w-20 shrink-0 text-muted">{name}</dt>
                    <dd className="min-w-0">{value}</dd>
                  </div>
                ))}
              </dl>
            </div>
          ))}
        </div>
      </section>
    </>
  );
}
