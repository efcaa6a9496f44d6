import "#web/live/connect.ts";
import "#web/ui/key-repeat.ts";
import "#web/ui/press-focus.ts";
import { QueryClientProvider } from "@tanstack/react-query";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { App } from "#web/app/app.tsx";
import { queryClient } from "#web/live/queries.ts";
import { useLive } from "#web/live/store.ts";

/** The first rows are usually a moment away, and drawing an empty page first would hold them up. */
const PATIENCE_MS = 50;

const timer = setTimeout(start, PATIENCE_MS);
const unsubscribe = useLive.subscribe(start);

function start(): void {
  clearTimeout(timer);
  unsubscribe();
  const root = document.getElementById("root");
  if (!root) return;
  const app = (
    <QueryClientProvider client={queryClient}>
      <App />
    </QueryClientProvider>
  );
  flushSync(() => createRoot(root).render(app));
}
