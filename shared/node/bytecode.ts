import { readFileSync } from "node:fs";
import { Script } from "node:vm";

/** Bytecode fits only the Node that made it. Another finds none, and compiles the source as usual. */
export const bytecodePath = (file: string) => `${file}.${process.version}-${process.platform}-${process.arch}`;

/** A CommonJS file as a script that gives its module function. */
export function compile(filename: string, cachedData?: Buffer): Script {
  const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(filename, "utf8")}\n})`;
  return new Script(source, { filename, cachedData });
}
