#!/usr/bin/env node
// What both executables begin with. Node's compile cache serves only the files that load after it is turned on.
import { createRequire, enableCompileCache } from "node:module";
import envPaths from "env-paths";

// Not in Node's default place, the temporary folder, where other accounts can write.
enableCompileCache(envPaths("td-tower", { suffix: "" }).cache);
createRequire(import.meta.url)("./main.cjs");
