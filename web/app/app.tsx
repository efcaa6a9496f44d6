import { FolderPlus, KeyRound, Menu } from "lucide-react";
import { useEffect, useState } from "react";
import { navigate, usePathname } from "wouter/use-browser-location";
import { settleSentDrafts } from "#web/editing/sent-drafts.ts";
import { UnlandedWatch } from "#web/issue/unlanded.ts";
import { EditingKeys } from "#web/list/triage/keys.ts";
import { useLive } from "#web/live/store.ts";
import { pageHref } from "#web/live/url.ts";
import { IconButton } from "#web/ui/button.tsx";
import { Confirmations } from "#web/ui/confirm.tsx";
import { ErrorBoundary } from "#web/ui/error-boundary.tsx";
import { Empty } from "#web/ui/notice.tsx";
import { Progress } from "#web/ui/progress.tsx";
import { useShortcuts } from "#web/ui/shortcuts.ts";
import { Toasts } from "#web/ui/toast.tsx";
import { Banners } from "./banners.tsx";
import { ABOUT, HOME, PAGES } from "./pages.ts";
import { PageWithPanel } from "./panel-frame.tsx";
import { Sidebar } from "./sidebar.tsx";

function goTo(path: string): void {
  // A link that was used before would take the Enter that is meant for the new page.
  if (document.activeElement instanceof HTMLAnchorElement) document.activeElement.blur();
  navigate(pageHref(path));
}

function Shell() {
  const path = usePathname();
  const page = [...PAGES, ABOUT].find((candidate) => path === candidate.path) ?? HOME;
  const [menuOpen, setMenuOpen] = useState(false);
  const synced = useLive((state) => state.synced);
  const noProjects = useLive((state) => state.synced && state.projects.length === 0);

  useShortcuts(
    "Go to",
    [...PAGES, ABOUT].map(({ key, name, path }) => ({
      keys: [`g ${key}`],
      label: name,
      run: () => goTo(path),
    })),
  );
  useEffect(() => void (synced && settleSentDrafts()), [synced]);

  return (
    <div className="flex h-dvh">
      <Sidebar page={page} open={menuOpen} onClose={() => setMenuOpen(false)} />
      <main className="flex min-w-0 grow flex-col overflow-hidden bg-surface md:my-2 md:mr-2 md:rounded-lg md:border">
        <Banners />
        <div className="relative flex min-h-0 grow [--panel:min(50%,42rem)]">
          <IconButton
            icon={Menu}
            label="Menu"
            className="absolute top-2.5 left-2 md:hidden"
            onClick={() => setMenuOpen(true)}
          />
          <PageWithPanel>
            {noProjects && page !== ABOUT ? (
              <Empty icon={FolderPlus} title="No projects">
                <p>Add one with the + beside Projects, or run td-tower in a project's folder.</p>
              </Empty>
            ) : (
              <ErrorBoundary key={page.path}>
                <page.view />
              </ErrorBoundary>
            )}
          </PageWithPanel>
        </div>
      </main>
      <EditingKeys />
      <UnlandedWatch />
      <Confirmations />
      <Progress />
      <Toasts />
    </div>
  );
}

export function App() {
  const locked = useLive((state) => state.connection === "unauthorized");
  if (!locked) return <Shell />;
  return (
    <main className="flex h-dvh">
      <h1 className="sr-only">td-tower</h1>
      <Empty icon={KeyRound} title="This page needs its link">
        <p>
          Open the link that td-tower printed in the terminal when it started. Running <code>td-tower</code> again
          prints it too. The link carries a secret that keeps other accounts on this machine out; this browser then
          remembers it.
        </p>
      </Empty>
    </main>
  );
}
