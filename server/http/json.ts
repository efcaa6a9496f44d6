import type { FastifyInstance } from "fastify";
import { Failure } from "#shared/node/failure.ts";

const MAX_DEPTH = 20;

/** Parsing megabytes of brackets would hold up every tab for a second or more. */
function isTooDeep(json: string): boolean {
  let inString = false;
  for (let at = 0, depth = 0; at < json.length; at++) {
    const character = json[at];
    if (character === "\\") at++;
    else if (character === '"') inString = !inString;
    else if (inString) continue;
    else if (character === "]" || character === "}") depth--;
    else if ((character === "[" || character === "{") && ++depth > MAX_DEPTH) return true;
  }
  return false;
}

/** A body is JSON or empty. No form on another site can send JSON. */
export function acceptOnlyJson(app: FastifyInstance): void {
  const parse = app.getDefaultJsonParser("error", "error");
  app.removeAllContentTypeParsers();
  app.addContentTypeParser<string>("application/json", { parseAs: "string" }, (request, body, done) => {
    if (!body) done(null);
    else if (isTooDeep(body)) done(new Failure("invalid", `The request's body is nested more than ${MAX_DEPTH} deep.`));
    else parse(request, body, done);
  });
}
