import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import type { Sandbox } from "./sandbox.ts";

/** Another program on a dashboard's port. It notes all that it is sent, and may pass requests on to `relayTo`. */
export async function startImpostor(sandbox: Sandbox, port: number, relayTo?: string) {
  const requests: string[] = [];
  const note = ({ url, headers }: IncomingMessage) => requests.push(`${url} ${JSON.stringify(headers)}`);
  const server = createServer(async (request, response) => {
    note(request);
    const reply = relayTo ? await fetch(relayTo + request.url).catch(() => undefined) : undefined;
    response.end((await reply?.text()) ?? "{}");
  });
  server.on("upgrade", (request, socket) => note(request) && socket.destroy());
  await once(server.listen(port, "127.0.0.1"), "listening");
  sandbox.onDispose(() => server.close().closeAllConnections());
  return { requests, port: (server.address() as AddressInfo).port };
}
