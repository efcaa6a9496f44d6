import { z } from "zod";
import { Failure } from "#shared/node/failure.ts";
import { challenge } from "#shared/proof.ts";
import { otherInstances } from "./state/instances.ts";
import type { Location } from "./td/locate.ts";

const ticketSchema = z.object({ ticket: z.string(), version: z.string() });

function post(url: string, token: string, body: object): Promise<Response> {
  return fetch(url, {
    method: "POST",
    headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(5000),
  });
}

/** Gives these projects to a dashboard that is already running, unless another port was asked for. */
export async function handOver(locations: Location[], secret: string, wantedPort: number | undefined) {
  for (const { port, pid } of otherInstances()) {
    if (wantedPort && wantedPort !== port) continue;
    const origin = `http://127.0.0.1:${port}`;
    const proven = await challenge(origin, secret).catch(() => null);
    if (proven === null) continue;
    if (proven?.port !== port) {
      console.error(`Port ${port} does not know your secret. If pid ${pid} is an older td-tower, stop it.`);
      continue;
    }
    for (const { root } of locations) {
      const reply = await post(`${origin}/api/projects`, proven.token, { path: root });
      if (!reply.ok) throw new Failure("refused", `The running td-tower refused ${root}: ${await reply.text()}`);
    }
    const reply = await post(`${origin}/api/tickets`, proven.token, {});
    return { port, ...ticketSchema.parse(await reply.json()) };
  }
  return undefined;
}
