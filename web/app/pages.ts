import { ListTodo, type LucideIcon } from "lucide-react";
import type { ComponentType } from "react";
import { IssuesPage } from "#web/issues/issues-page.tsx";

export interface Page {
  name: string;
  path: string;
  icon: LucideIcon;
  /** Follows `g` in the shortcut that goes there. */
  key: string;
  /** Every page but the first screen's is `lazy`. */
  view: ComponentType & { preload?: () => Promise<void> };
  /** Shown in the sidebar, after the name. */
  badge?: ComponentType;
}

export const HOME: Page = { name: "Issues", path: "/issues", icon: ListTodo, key: "i", view: IssuesPage };

/** In the sidebar's order. */
export const PAGES: Page[] = [HOME];
