import { z } from "zod";
import { InvalidFields, Refusal } from "#tracker/operations/failure.ts";
import { splitList } from "#tracker/operations/issues.ts";
import { type Filter, queryProblem } from "#tracker/operations/listing.ts";
import type { Change, View } from "#tracker/operations/view.ts";

export interface Request {
  /** The path's `:id` and `:part`. */
  id: string;
  part: string;
  query: URLSearchParams;
  /** The JSON body, in the given shape. As in td, null counts as absent and unknown fields are ignored. */
  body<Shape extends z.ZodRawShape>(shape: Shape): Partial<z.infer<z.ZodObject<Shape>>>;
}

/** A handler runs in one transaction and returns the reply's `data`. */
type Handler<State> = (state: State, request: Request) => object;

export type Route = { path: string; status?: number } & (
  | { method: "GET"; handle: Handler<View> }
  | { method: "POST" | "PUT" | "PATCH" | "DELETE"; handle: Handler<Change> }
);

export const get = (path: string, handle: Handler<View>): Route => ({ method: "GET", path, handle });

const writer =
  (method: Exclude<Route["method"], "GET">, status?: number) =>
  (path: string, handle: Handler<Change>): Route => ({ method, path, handle, status });
export const [post, put, patch, remove] = [writer("POST"), writer("PUT"), writer("PATCH"), writer("DELETE")];
export const create = writer("POST", 201);

export function parseBody<Shape extends z.ZodRawShape>(text: unknown, shape: Shape) {
  let json: unknown;
  try {
    json = JSON.parse(String(text || "{}")) ?? {};
  } catch (error) {
    throw new Refusal("invalid", `invalid JSON: ${error}`);
  }
  const fields = z.record(z.string(), z.unknown()).safeParse(json).data;
  if (!fields) throw new Refusal("invalid", "invalid JSON: the body must be an object");
  const given = Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));
  const { data, error } = z.object(shape).partial().safeParse(given);
  if (!error) return data as Partial<z.infer<z.ZodObject<Shape>>>;
  const problems = error.issues.map(({ path, message }) => ({ field: path.join("."), rule: "type", message }));
  throw new InvalidFields(problems.map((problem) => ({ ...problem, message: `${problem.field}: ${problem.message}` })));
}

export const listParameter = (query: URLSearchParams, name: string) => splitList(query.getAll(name));
export const includesClosed = (query: URLSearchParams) => query.get("include_closed") === "true";

/** By default a search is TDQ if it can be read as such, and else plain text. */
export function searchFilter(view: View, query: URLSearchParams): Filter {
  const search = query.get("search") ?? "";
  const mode = query.get("search_mode");
  return mode === "tdq" || (mode !== "text" && !queryProblem(view, search)) ? { tdq: search } : { text: search };
}
