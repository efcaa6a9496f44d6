import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { openDatabase } from "./database.ts";
import type { ScratchProject } from "./project.ts";

/** Sets a project up for td's sync, with a server on loopback that takes nothing in. Returns its requests as they come. */
export async function linkToSyncServer(project: ScratchProject): Promise<string[]> {
  const requests: string[] = [];
  const server = createServer(async (request, reply) => {
    requests.push(`${request.method} ${request.url} ${await text(request)}`);
    reply.end("{}");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  project.sandbox.onDispose(() => server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  Object.assign(project.sandbox.env, {
    TD_SYNC_URL: `http://127.0.0.1:${port}`,
    TD_AUTH_KEY: "made-up",
    TD_SYNC_AUTO_DEBOUNCE: "0s",
  });
  // td-lite has no sync to set up.
  if (project.tracker.kind === "td") {
    const database = openDatabase(project);
    database.exec("INSERT INTO sync_state (project_id) VALUES ('mock')");
    database.close();
  }
  return requests;
}
