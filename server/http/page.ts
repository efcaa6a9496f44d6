import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fastifyStatic from "@fastify/static";
import type { FastifyInstance } from "fastify";
import { Failure } from "#shared/node/failure.ts";

const ROOT = join(import.meta.dirname, "../web");
const INDEX = "index.html";

/** Identifies the built page, whose index names every script by its hash. */
export function pageBuild(): string {
  const index = readFileSync(join(ROOT, INDEX));
  return createHash("sha256").update(index).digest("hex").slice(0, 12);
}

/** The page holds no data, so it needs no secret. Its own router takes every address that is not a file. */
export async function servePage(app: FastifyInstance): Promise<void> {
  await app.register(fastifyStatic, {
    root: ROOT,
    // npm gives every file the same date, so by size and date an old index would pass for a new one.
    etag: false,
    lastModified: false,
    cacheControl: false,
    setHeaders: (reply, file) =>
      reply.setHeader(
        "cache-control",
        file.startsWith(join(ROOT, "assets")) ? "max-age=31536000, immutable" : "no-cache",
      ),
  });
  app.setNotFoundHandler(({ method, url }, reply) => {
    if (["GET", "HEAD"].includes(method) && !url.startsWith("/assets/")) return reply.sendFile(INDEX);
    throw new Failure("not_found", "There is nothing at this address.");
  });
}
