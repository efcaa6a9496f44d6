#!/usr/bin/env node
// What both executables begin with: it runs the bundle beside it from the bytecode that the build made.
// Node's own compile cache needs version 22, and saves less.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { bytecodePath, compile } from "./bytecode.ts";

const folder = import.meta.dirname;
const requirePackage = createRequire(import.meta.filename);
const chunks = new Map<string, { exports: unknown }>();

function load(name: string): unknown {
  if (!name.startsWith("./")) return requirePackage(name);
  const known = chunks.get(name);
  if (known) return known.exports;
  const [chunk, file] = [{ exports: {} }, join(folder, name)];
  chunks.set(name, chunk);
  const bytecode = existsSync(bytecodePath(file)) ? readFileSync(bytecodePath(file)) : undefined;
  compile(file, bytecode).runInThisContext()(chunk.exports, load, chunk, file, folder);
  return chunk.exports;
}

load("./main.cjs");
