import { runCli } from "./cli/program.ts";

// Agents pay for the start of every command, so fastify and zod load only when the HTTP door opens.
void runCli(async (...args) => (await import("./http/serve.ts")).serve(...args));
