import clsx from "clsx";
import { SearchField } from "#web/list/search-box.tsx";
import { useSelectedProjects } from "#web/live/hooks.ts";
import { refOf } from "#web/live/issue-ref.ts";
import { useParam } from "#web/live/url.ts";
import { PageHeader } from "#web/ui/layout.tsx";
import { scrollAnchor } from "#web/ui/scroll-anchor.ts";
import { followLink } from "./links.tsx";
import { Overview } from "./overview.tsx";
import { Reader } from "./reader.tsx";

export function ContextPage() {
  const projects = useSelectedProjects();
  const search = useParam("q");
  const openFile = useParam("file");
  const { project, id: path } = refOf(openFile);
  return (
    <>
      <PageHeader title="Context">
        <SearchField label="Search context files" placeholder="Search instructions, memory and docs" />
      </PageHeader>
      {/* biome-ignore lint/a11y: the click comes from the links inside, which the keyboard reaches */}
      <div className="@container flex min-h-0 grow" onClick={followLink}>
        <div ref={scrollAnchor} className={clsx("min-w-0 flex-1 overflow-y-auto", openFile && "@max-4xl:hidden")}>
          <div className="@container">
            {projects.map((each) => (
              <Overview key={each.id} project={each} search={search.trim()} />
            ))}
          </div>
        </div>
        {openFile && <Reader key={openFile} project={project} path={path} />}
      </div>
    </>
  );
}
