import type { ScratchProject } from "#test/support/project.ts";
import { Serve } from "#test/support/serve.ts";
import { idOf } from "./backlog.ts";
import type { Note } from "./results.ts";
import { medianOf, timed } from "./stopwatch.ts";

const READS = {
  "A page of 1,000 issues": "/v1/issues?include_closed=true&limit=1000",
  TDQ: `/v1/issues?search_mode=tdq&include_closed=true&search=${encodeURIComponent("type = bug AND title ~ login")}`,
  Monitor: "/v1/monitor",
};

/** The tracker's own commands and routes, with no dashboard. */
export async function trackerAlone(project: ScratchProject, note: Note): Promise<void> {
  const time = (work: (sample: number) => Promise<unknown>, samples = 21) =>
    medianOf(samples, (sample) => timed(() => work(sample)));
  note("An empty Node process", await time(() => project.sandbox.run([process.execPath, "-e", ""])));
  note("`log`", await time((sample) => project.td("log", idOf(0), `Step ${sample}`)));
  note("`status --json`", await time(() => project.td("status", "--json")));
  note("`export`", await time(() => project.td("export", "--all"), 3));
  const serve = await Serve.start(project);
  for (const [name, path] of Object.entries(READS)) {
    note(name, await time(async () => (await serve.fetch(path)).arrayBuffer(), 9));
  }
  note("An edit over HTTP", await time((sample) => serve.edit(idOf(sample), { priority: "P4" })));
  await serve.stop();
}
