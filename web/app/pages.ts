import { BookOpenText, Bot, Inbox, Info, ListTodo, type LucideIcon, SquareKanban, Waypoints } from "lucide-react";
import type { ComponentType } from "react";
import { AgentsPage } from "#web/pages/agents/agents-page.tsx";
import { BoardPage } from "#web/pages/board/board-page.tsx";
import { ContextPage } from "#web/pages/context/context-page.tsx";
import { InboxBadge } from "#web/pages/inbox/badge.tsx";
import { InboxPage } from "#web/pages/inbox/inbox-page.tsx";
import { IssuesPage } from "#web/pages/issues/issues-page.tsx";
import { PlanPage } from "#web/pages/plan/plan-page.tsx";
import { AboutPage } from "./about-page.tsx";

export interface Page {
  name: string;
  path: string;
  icon: LucideIcon;
  /** Follows `g` in the shortcut that goes there. */
  key: string;
  view: ComponentType;
  /** Shown in the sidebar, after the name. */
  badge?: ComponentType;
}

export const HOME: Page = { name: "Issues", path: "/issues", icon: ListTodo, key: "i", view: IssuesPage };

const INBOX: Page = {
  name: "Inbox",
  path: "/inbox",
  icon: Inbox,
  key: "n",
  view: InboxPage,
  badge: InboxBadge,
};

const BOARD: Page = {
  name: "Board",
  path: "/board",
  icon: SquareKanban,
  key: "b",
  view: BoardPage,
};

const AGENTS: Page = {
  name: "Agents",
  path: "/agents",
  icon: Bot,
  key: "a",
  view: AgentsPage,
};

const PLAN: Page = {
  name: "Plan",
  path: "/plan",
  icon: Waypoints,
  key: "p",
  view: PlanPage,
};

const CONTEXT: Page = {
  name: "Context",
  path: "/context",
  icon: BookOpenText,
  key: "c",
  view: ContextPage,
};

/** At the sidebar's foot, and there even without a project. */
export const ABOUT: Page = {
  name: "About",
  path: "/about",
  icon: Info,
  key: "v",
  view: AboutPage,
};

/** In the sidebar's order. */
export const PAGES: Page[] = [INBOX, HOME, BOARD, AGENTS, PLAN, CONTEXT];
