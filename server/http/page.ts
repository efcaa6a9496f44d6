import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fastifyStatic from "@fastify/static";
import type { FastifyInstance, FastifyReply } from "fastify";
import { Failure } from "#shared/node/failure.ts";

const ROOT = join(import.meta.dirname, "../web");
const INDEX = "index.html";

/** Identifies the built page, whose index names every script by its hash. */
export function pageBuild(): string {
  const index = readFileSync(join(ROOT, INDEX));
  return createHash("sha256").update(index).digest("hex").slice(0, 12);
}

/** With the user's theme, so that the other one never flashes. */
function sendIndex(reply: FastifyReply, theme: string): FastifyReply {
  const index = readFileSync(join(ROOT, INDEX), "utf8");
  const themed = /^\w+$/.test(theme) ? index.replace("<html", `<html data-theme="${theme}"`) : index;
  return reply.type("text/html; charset=utf-8").header("cache-control", "no-cache").send(themed);
}

/** The page holds no other data, so it needs no secret. Its own router takes every address that is not a file. */
export async function servePage(app: FastifyInstance, theme: () => string): Promise<void> {
  app.get("/", (_, reply) => sendIndex(reply, theme()));
  await app.register(fastifyStatic, {
    root: ROOT,
    // npm gives every file the same date, so by size and date an old index would pass for a new one.
    etag: false,
    lastModified: false,
    cacheControl: false,
    setHeaders: (reply, file) =>
      reply.header("cache-control", file.startsWith(join(ROOT, "assets")) ? "max-age=31536000, immutable" : "no-cache"),
  });
  app.setNotFoundHandler(({ method, url }, reply) => {
    if (["GET", "HEAD"].includes(method) && !url.startsWith("/assets/")) return sendIndex(reply, theme());
    throw new Failure("not_found", "There is nothing at this address.");
  });
}
