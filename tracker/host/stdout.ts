import * as fs from "node:fs";
import { causeOf, codeOf } from "#shared/node/replace-file.ts";
import { identityOf } from "./files.ts";

const STDOUT = 1;

export const isStdout = (path: string) => fs.existsSync(path) && identityOf(path) === identityOf(STDOUT);

/** Where stdout is a file, Node's own stream does not notice that only a part was written. */
export function print(text: string, onCutShort: (cause: string) => void): void {
  // A reader such as `head` may leave before the end.
  const report = (error: unknown) => error && codeOf(error) !== "EPIPE" && onCutShort(causeOf(error));
  if (!fs.fstatSync(STDOUT).isFile()) return void process.stdout.write(text, report);
  try {
    fs.writeFileSync(STDOUT, text);
  } catch (error) {
    report(error);
  }
}
