import "#web/ui/key-repeat.ts";
import "#web/ui/press-focus.ts";
import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { queryClient } from "#web/live/queries.ts";
import { receiver } from "#web/live/receive.ts";
import type { Receiver } from "#web/live/socket.ts";
import { App } from "./app.tsx";

/** Shows the app, and returns what feeds it. */
export function start(): Receiver {
  const root = document.getElementById("root");
  if (!root) throw new Error("The page has no root element.");
  createRoot(root).render(
    <QueryClientProvider client={queryClient}>
      <App />
    </QueryClientProvider>,
  );
  return receiver;
}
