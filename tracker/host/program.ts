import { basename } from "node:path";

/** The name that td-lite was called by, for its hints. Users may link it as `td`. */
export const PROGRAM = basename(process.argv[1] ?? "td-lite").replace(/\.c?js$/, "");
