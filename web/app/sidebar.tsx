import clsx from "clsx";
import { Keyboard, Monitor, Moon, Search, Sun } from "lucide-react";
import { useLayoutEffect, useRef, useState } from "react";
import { useLive } from "#web/live/store.ts";
import { useStored } from "#web/live/stored.ts";
import { pageHref, useParams } from "#web/live/url.ts";
import { IconButton } from "#web/ui/button.tsx";
import { useShortcuts } from "#web/ui/shortcuts.ts";
import { HelpDialog } from "./help-dialog.tsx";
import { NavLink } from "./nav-link.tsx";
import { ABOUT, PAGES, type Page } from "./pages.ts";
import { openPalette } from "./palette.tsx";
import { ProjectList } from "./project-list.tsx";

const SYSTEM_THEME = { theme: "", name: "system", icon: Monitor, next: "dark" };
const THEMES = [
  { theme: "dark", name: "dark", icon: Moon, next: "light" },
  { theme: "light", name: "light", icon: Sun, next: "" },
];

function ThemeSwitch() {
  const [stored, store] = useStored("theme");
  const { theme, name, icon, next } = THEMES.find((choice) => choice.theme === stored) ?? SYSTEM_THEME;
  // The page is served with the stored theme, which stands until the tab has the stored values.
  const isKnown = useLive((state) => state.synced) || theme !== "";
  useLayoutEffect(() => {
    if (isKnown) document.documentElement.setAttribute("data-theme", theme);
  }, [theme, isKnown]);
  useShortcuts("Everywhere", [{ keys: [], label: `Switch to the ${next || "system"} theme`, run: () => store(next) }]);
  return <IconButton icon={icon} label={`Theme: ${name}`} onClick={() => store(next)} />;
}

/** Holds the focus while the drawer opens, so that Tab leads into it, and gives it back afterwards. */
function Backdrop({ onClose }: { onClose: () => void }) {
  const button = useRef<HTMLButtonElement>(null);
  useShortcuts("Menu", [{ keys: ["Escape"], label: "Close the menu", run: onClose }]);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    button.current?.focus();
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return (
    <button
      ref={button}
      type="button"
      aria-label="Close menu"
      className="fixed inset-0 z-20 bg-[#00000059] md:hidden"
      onClick={onClose}
    />
  );
}

/** Always there on a wide screen; a drawer, shown while `open`, on a narrow one. */
export function Sidebar({ page, open, onClose }: { page: Page; open: boolean; onClose: () => void }) {
  const demo = useLive((state) => state.demo);
  const { project } = useParams(["project"]);
  const [helpOpen, setHelpOpen] = useState(false);
  useShortcuts("Everywhere", [
    { keys: ["mod+k"], label: "Open the command palette", run: openPalette },
    { keys: ["?"], label: "List the shortcuts", run: () => setHelpOpen(true) },
  ]);

  return (
    <>
      {open && <Backdrop onClose={onClose} />}
      <header
        className={clsx(
          "z-30 flex w-56 shrink-0 flex-col gap-4 bg-canvas p-2 max-md:fixed max-md:inset-y-0",
          !open && "max-md:hidden",
        )}
      >
        <div className="flex h-9 shrink-0 items-end gap-2 px-2 font-semibold text-base">
          <img src="/favicon.svg" alt="" className="size-5" />
          td-tower
          {demo && (
            <span
              className="chip border-transparent bg-warning-soft text-warning"
              title="Sample projects and simulated agents. They are not kept."
            >
              Demo
            </span>
          )}
        </div>
        <nav aria-label="Pages" className="flex flex-col gap-px">
          {PAGES.map((each) => (
            <NavLink key={each.path} href={pageHref(each.path, { project })} current={each === page} onClick={onClose}>
              <each.icon className="text-muted" />
              {each.name}
              {each.badge && <each.badge />}
            </NavLink>
          ))}
        </nav>
        <ProjectList page={page} onPick={onClose} />
        <div className="flex gap-1">
          <IconButton icon={Search} label="Command palette" onClick={openPalette} />
          <ThemeSwitch />
          <IconButton icon={Keyboard} label="Keyboard shortcuts" onClick={() => setHelpOpen(true)} />
          <div className="ml-auto text-muted">
            <NavLink href={pageHref(ABOUT.path, { project })} current={page === ABOUT} onClick={onClose}>
              {ABOUT.name}
            </NavLink>
          </div>
        </div>
      </header>
      {helpOpen && <HelpDialog onClose={() => setHelpOpen(false)} />}
    </>
  );
}
