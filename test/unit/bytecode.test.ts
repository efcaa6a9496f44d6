import { cp, readdir, readFile, rm, symlink } from "node:fs/promises";
import { join } from "node:path";
import { bytecodePath, compile } from "#shared/node/bytecode.ts";
import { VERSION } from "#shared/version.ts";
import { test } from "#test/support/vitest.ts";

const CHECKOUT = join(import.meta.dirname, "../..");

test.for([
  ["server", "td-tower.cjs"],
  ["tracker", "td-lite.cjs"],
])(
  "V8 takes the bytecode of dist/%s, which runs without it too",
  async ([name = "", entry = ""], { sandbox, expect }) => {
    const folder = join(sandbox.path, name);
    await cp(join(CHECKOUT, "dist", name), folder, { recursive: true });
    await symlink(join(CHECKOUT, "node_modules"), join(sandbox.path, "node_modules"));
    const chunks = (await readdir(folder)).filter((file) => file.endsWith(".cjs") && file !== entry);
    expect(chunks).toContain("main.cjs");
    for (const file of chunks.map((chunk) => join(folder, chunk))) {
      expect(compile(file, await readFile(bytecodePath(file))).cachedDataRejected, file).toBe(false);
      await rm(bytecodePath(file));
    }
    expect((await sandbox.run([process.execPath, join(folder, entry), "--version"])).stdout).toContain(VERSION);
  },
);
