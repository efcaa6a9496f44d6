import { release } from "node:os";
import type { Call } from "#server/http/call.ts";
import { folders } from "#server/state/files.ts";
import type { About } from "#shared/api.ts";
import { VERSION } from "#shared/version.ts";

export function show({ projects }: Call): About {
  const backends = projects
    .all()
    .map(({ id, commands, connection }) => [id, { version: commands.version, server: connection.supervisor.server }]);
  return {
    version: VERSION,
    node: process.version,
    system: `${process.platform} ${release()} ${process.arch}`,
    settings: folders.config,
    backends: Object.fromEntries(backends),
  };
}
