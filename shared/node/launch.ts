#!/usr/bin/env node
// What both executables begin with. Node's compile cache serves only the files that load after it is turned on.
import Module, { createRequire } from "node:module";
import envPaths from "env-paths";

/** Node has it from version 22 on. */
const { enableCompileCache }: typeof Module & { enableCompileCache?: (folder: string) => void } = Module;

// Not in Node's default place, the temporary folder, where other accounts can write.
enableCompileCache?.(envPaths("td-tower", { suffix: "" }).cache);
createRequire(import.meta.url)("./main.cjs");
