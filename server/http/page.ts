import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join, sep } from "node:path";
import fastifyStatic from "@fastify/static";
import type { FastifyInstance } from "fastify";
import { Failure } from "#shared/node/failure.ts";

const ROOT = join(import.meta.dirname, "../web");
const ASSETS = join(ROOT, "assets") + sep;

/** Identifies the built page, whose index names every script by its hash. */
export function pageBuild(): string {
  const index = readFileSync(join(ROOT, "index.html"));
  return createHash("sha256").update(index).digest("hex").slice(0, 12);
}

/** The page holds no data, so it needs no secret. Its own router takes every address that is not a file. */
export async function servePage(app: FastifyInstance): Promise<void> {
  await app.register(fastifyStatic, {
    root: ROOT,
    cacheControl: false,
    setHeaders: (response, path) =>
      response.setHeader("cache-control", path.startsWith(ASSETS) ? "max-age=31536000, immutable" : "no-cache"),
  });
  app.setNotFoundHandler((request, reply) => {
    if (request.method === "GET" && !request.url.startsWith("/assets/")) return reply.sendFile("index.html");
    throw new Failure("not_found", "There is nothing at this address.");
  });
}
