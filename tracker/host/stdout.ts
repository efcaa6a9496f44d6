import * as fs from "node:fs";
import { causeOf } from "#shared/node/replace-file.ts";
import { identityOf } from "./files.ts";

const STDOUT = 1;

export const isStdout = (path: string) => fs.existsSync(path) && identityOf(path) === identityOf(STDOUT);

/** Where stdout is a file, Node's own stream does not notice that only a part was written. */
export function print(text: string): void {
  if (!fs.fstatSync(STDOUT).isFile()) return void process.stdout.write(text);
  try {
    fs.writeFileSync(STDOUT, text);
  } catch (error) {
    process.stderr.write(`ERROR: the output is cut short: ${causeOf(error)}\n`);
    process.exitCode = 1;
  }
}
