import { test as base } from "vitest";
import type { ScratchProject } from "./project.ts";
import { Sandbox } from "./sandbox.ts";

export const test = base.extend<{ sandbox: Sandbox; project: ScratchProject }>({
  // biome-ignore lint/correctness/noEmptyPattern: fixtures declare what they need by destructuring
  sandbox: async ({}, use) => {
    const sandbox = await Sandbox.create();
    await use(sandbox);
    await sandbox.dispose();
  },
  project: async ({ sandbox }, use) => use(await sandbox.project()),
});
