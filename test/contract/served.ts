import { test as base } from "vitest";
import type { ScratchProject } from "#test/support/project.ts";
import { Sandbox } from "#test/support/sandbox.ts";
import { type Reply, Serve } from "#test/support/serve.ts";

/** The tests of one file share a project and its server, so each works on issues of its own. */
export const test = base.extend<{ $file: { project: ScratchProject; serve: Serve } }>({
  project: [
    // biome-ignore lint/correctness/noEmptyPattern: fixtures declare what they need by destructuring
    async ({}, use) => {
      const sandbox = await Sandbox.create();
      await use(await sandbox.project());
      await sandbox.dispose();
    },
    { scope: "file" },
  ],
  serve: [async ({ project }, use) => use(await Serve.start(project, ["--interval", "50ms"])), { scope: "file" }],
});

/** A reply without its wording: "200", or "409 conflict". */
export function outcome({ status, error }: Reply): string {
  return error ? `${status} ${error.code}` : `${status}`;
}

export function idsOf(items: Array<{ id: string }>): string[] {
  return items.map((item) => item.id);
}
