// `npm run record` records the replies in recorded/ again.
import { writeFile } from "node:fs/promises";
import { Sandbox } from "#test/support/sandbox.ts";
import { tracker } from "#test/support/tracker.ts";
import { playScenario } from "./recording.ts";

if (tracker.kind !== "td") throw new Error("Recordings come from the real td: set TRACKER=td.");

const sandbox = await Sandbox.create();
try {
  for (const [name, reply] of Object.entries(await playScenario(await sandbox.project()))) {
    const text = JSON.stringify(reply, null, 2).replaceAll(sandbox.path, "/scratch");
    await writeFile(new URL(`recorded/${name}.json`, import.meta.url), `${text}\n`);
  }
} finally {
  await sandbox.dispose();
}
