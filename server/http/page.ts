import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { FastifyReply, FastifyRequest } from "fastify";
import { lookup } from "mrmime";
import { Failure } from "#shared/node/failure.ts";

const ROOT = join(import.meta.dirname, "../web");
const INDEX = "/index.html";
/** The names that the build gives. None can lead out of its folder. */
const FILE = /^(\/assets)?\/[\w-]+\.\w+$/;

/** Identifies the built page, whose index names every script by its hash. */
export function pageBuild(): string {
  const index = readFileSync(join(ROOT, INDEX));
  return createHash("sha256").update(index).digest("hex").slice(0, 12);
}

/** The page holds no data, so it needs no secret. Its own router takes every address that is not a file. */
export function sendPage({ method, url }: FastifyRequest, reply: FastifyReply): void {
  const [path = ""] = url.split("?");
  const isAsset = path.startsWith("/assets/");
  const file = [path, isAsset ? "" : INDEX].find((name) => FILE.test(name) && existsSync(join(ROOT, name)));
  if (!file || !["GET", "HEAD"].includes(method)) throw new Failure("not_found", "There is nothing at this address.");
  reply.header("content-type", lookup(file));
  reply.header("cache-control", isAsset ? "max-age=31536000, immutable" : "no-cache");
  // In one turn of the event loop, which has few to spare while the dashboard starts.
  void reply.send(readFileSync(join(ROOT, file)));
}
