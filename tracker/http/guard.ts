import { createHash, timingSafeEqual } from "node:crypto";
import type { FastifyReply, FastifyRequest } from "fastify";

export interface Access {
  token?: string;
  /** The one foreign origin that may call. */
  cors?: string;
}

export const isLoopback = (name: string) => /^(localhost|127(\.\d{1,3}){3}|\[?::1\]?)$/i.test(name);

const digest = (text: string) => createHash("sha256").update(text).digest();

export function fail(reply: FastifyReply, status: number, code: string, message: string, details?: object) {
  return reply.code(status).send({ ok: false, error: { code, message, details } });
}

/** A page in the user's browser can reach loopback too, so the names in Host and Origin are checked. */
export function guard({ token, cors }: Access) {
  return async (request: FastifyRequest, reply: FastifyReply) => {
    const { host = "", origin, authorization = "" } = request.headers;
    if (!isLoopback(host.replace(/:\d+$/, ""))) return fail(reply, 403, "forbidden", `host not allowed: ${host}`);

    if (origin && origin !== `http://${host}`) {
      if (origin !== cors) return fail(reply, 403, "forbidden", `origin not allowed: ${origin} (see --cors)`);
      reply.raw.setHeader("Access-Control-Allow-Origin", origin);
      reply.raw.setHeader("Access-Control-Allow-Methods", "GET, POST, PUT, PATCH, DELETE");
      reply.raw.setHeader("Access-Control-Allow-Headers", "Authorization, Content-Type, Last-Event-ID");
      if (request.method === "OPTIONS") return reply.code(204).send();
    }

    const open = !token || request.routeOptions.url === "/health";
    if (!open && !timingSafeEqual(digest(authorization), digest(`Bearer ${token}`))) {
      return fail(reply, 401, "unauthorized", "missing or wrong bearer token");
    }
  };
}
