function noCompiler(): never {
  throw new Error("Routes have no JSON schemas.");
}

/** Fastify's `schemaController`. Zod parses what comes in, so the build leaves out Fastify's own compilers. */
export const WITHOUT_SCHEMAS = { compilersFactory: { buildValidator: noCompiler, buildSerializer: noCompiler } };
