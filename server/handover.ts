import { z } from "zod";
import { Failure } from "#shared/node/failure.ts";
import { otherInstances } from "./settings/instances.ts";
import type { Location } from "./td/locate.ts";

const ticketSchema = z.object({ ticket: z.string(), version: z.string() });

function post(port: number, secret: string, path: string, body: object): Promise<Response> {
  return fetch(`http://127.0.0.1:${port}${path}`, {
    method: "POST",
    headers: { authorization: `Bearer ${secret}`, "content-type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(5000),
  });
}

/** Gives these projects to a dashboard that is already running, unless another port was asked for. */
export async function handOver(locations: Location[], secret: string, wantedPort: number | undefined) {
  for (const { port } of otherInstances()) {
    if (wantedPort && wantedPort !== port) continue;
    const running = await post(port, secret, "/api/tickets", {})
      .then(async (reply) => ticketSchema.parse(await reply.json()))
      .catch(() => undefined);
    if (!running) continue;
    for (const { root } of locations) {
      const reply = await post(port, secret, "/api/projects", { path: root });
      if (!reply.ok) throw new Failure("refused", `The running td-tower refused ${root}: ${await reply.text()}`);
    }
    return { port, ...running };
  }
  return undefined;
}
