import { Activity, memo, useEffect } from "react";
import { useLocationProperty } from "wouter/use-browser-location";
import { create } from "zustand";
import { hrefWith, pageHref } from "#web/live/url.ts";
import { useWatch } from "#web/live/watch.ts";
import { ErrorBoundary } from "#web/ui/error-boundary.tsx";
import type { Page } from "./pages.ts";

/** The page whose link the pointer rests on, and the address that the tab had when it came to rest. */
const useAim = create<{ page: Page; from: string } | undefined>(() => undefined);

export const dropAim = () => useAim.setState(undefined, true);

export function aimAt(page: Page, link: Element): void {
  // A hidden page reads the present address, so the link must carry all of its parameters.
  const carriesAll = pageHref(page.path) === hrefWith({}, page.path);
  if (carriesAll && link.matches(":hover")) useAim.setState({ page, from: location.href }, true);
}

const PageView = memo(function PageView({ page }: { page: Page }) {
  return (
    <ErrorBoundary>
      <page.view />
    </ErrorBoundary>
  );
});

/** Shows a page, and builds the one that is aimed at out of sight, so that a press has only to lay it out. */
export function PageStage({ page }: { page: Page }) {
  const address = useLocationProperty(() => location.href);
  const aimedAt = useAim((aim) => (aim?.from === address && aim.page !== page ? aim.page : undefined));
  useEffect(() => dropAim, [address]);
  const next = useWatch(...(aimedAt?.watches ?? [])) && aimedAt;
  return (next ? [page, next] : [page]).map((each) => (
    <Activity key={each.path} mode={each === page ? "visible" : "hidden"}>
      <PageView page={each} />
    </Activity>
  ));
}
