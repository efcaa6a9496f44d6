import { BookOpenText, Bot, Inbox, Info, ListTodo, type LucideIcon, SquareKanban, Waypoints } from "lucide-react";
import type { ComponentType } from "react";
import type { OnDemand } from "#shared/protocol.ts";
import { InboxBadge } from "#web/pages/inbox/badge.tsx";
import { IssuesPage } from "#web/pages/issues/issues-page.tsx";
import { lazy } from "#web/ui/lazy.tsx";

export interface Page {
  name: string;
  path: string;
  icon: LucideIcon;
  /** Follows `g` in the shortcut that goes there. */
  key: string;
  /** Every page but the first screen's is `lazy`. */
  view: ComponentType & { preload?: () => Promise<void> };
  /** What its first screen needs beyond the snapshot. */
  watches?: OnDemand[];
  /** Shown in the sidebar, after the name. */
  badge?: ComponentType;
}

export const HOME: Page = { name: "Issues", path: "/issues", icon: ListTodo, key: "i", view: IssuesPage };

const INBOX: Page = {
  name: "Inbox",
  path: "/inbox",
  icon: Inbox,
  key: "n",
  view: lazy(async () => (await import("#web/pages/inbox/inbox-page.tsx")).InboxPage),
  badge: InboxBadge,
};

const BOARD: Page = {
  name: "Board",
  path: "/board",
  icon: SquareKanban,
  key: "b",
  view: lazy(async () => (await import("#web/pages/board/board-page.tsx")).BoardPage),
};

const AGENTS: Page = {
  name: "Agents",
  path: "/agents",
  icon: Bot,
  key: "a",
  view: lazy(async () => (await import("#web/pages/agents/agents-page.tsx")).AgentsPage),
  watches: ["traces", "feed"],
};

const PLAN: Page = {
  name: "Plan",
  path: "/plan",
  icon: Waypoints,
  key: "p",
  view: lazy(async () => (await import("#web/pages/plan/plan-page.tsx")).PlanPage),
};

const CONTEXT: Page = {
  name: "Context",
  path: "/context",
  icon: BookOpenText,
  key: "c",
  view: lazy(async () => (await import("#web/pages/context/context-page.tsx")).ContextPage),
};

/** At the sidebar's foot, and there even without a project. */
export const ABOUT: Page = {
  name: "About",
  path: "/about",
  icon: Info,
  key: "v",
  view: lazy(async () => (await import("./about-page.tsx")).AboutPage),
};

/** In the sidebar's order. */
export const PAGES: Page[] = [INBOX, HOME, BOARD, AGENTS, PLAN, CONTEXT];
