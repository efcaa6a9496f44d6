import { release } from "node:os";
import { VERSION } from "#shared/version.ts";
import { boardRoutes } from "./features/boards/routes.ts";
import { contextRoutes } from "./features/context/routes.ts";
import { inboxRoutes } from "./features/inbox/routes.ts";
import { issueRoutes } from "./features/issues/routes.ts";
import { projectRoutes } from "./features/projects/routes.ts";
import { reviewRoutes } from "./features/review/routes.ts";
import type { Handlers } from "./http/route.ts";
import { folders } from "./state/files.ts";
import { ownWrite } from "./writes/own.ts";

/** A handler for every route of shared/api.ts: the dashboard's own, then each feature's. */
export const HANDLERS: Handlers = {
  "GET /proof": ({ access, query, port }) => access.prove(query.challenge, port),
  "GET /key": ({ access }) => ({ key: access.secret }),
  "POST /tickets": ({ access }) => ownWrite(() => ({ ticket: access.issueTicket(), version: VERSION })),
  "GET /about": ({ projects }) => ({
    version: VERSION,
    node: process.version,
    system: `${process.platform} ${release()} ${process.arch}`,
    settings: folders.config,
    backends: Object.fromEntries(
      projects
        .all()
        .map(({ id, commands, connection }) => [
          id,
          { version: commands.version, server: connection.supervisor.server },
        ]),
    ),
  }),
  "PUT /values": ({ values, body }) => ownWrite(() => values.save(body)),
  ...projectRoutes,
  ...issueRoutes,
  ...inboxRoutes,
  ...reviewRoutes,
  ...boardRoutes,
  ...contextRoutes,
};
