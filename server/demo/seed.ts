import { mkdir, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Agent } from "./agent.ts";
import { toExportEntry } from "./backlog.ts";
import type { Checkout } from "./checkout.ts";
import { gitHistory } from "./git-history.ts";
import { daysAgo } from "./past.ts";
import { REVIEWER, type Sample } from "./script.ts";

async function writeMemory({ memory }: Sample, { root, surroundings }: Checkout): Promise<void> {
  const folder = join(surroundings.home, ".claude/projects", root.replace(/[^a-zA-Z0-9]/g, "-"), "memory");
  await mkdir(folder, { recursive: true });
  for (const [name, { ageDays, text }] of Object.entries(memory)) {
    await writeFile(join(folder, name), text);
    await utimes(join(folder, name), daysAgo(ageDays), daysAgo(ageDays));
  }
}

/** Makes all that the first screen shows, with as few processes as it can. Returns the project's agents by name. */
export async function seed(sample: Sample, checkout: Checkout): Promise<Map<string, Agent>> {
  const { stream, files } = gitHistory(sample);
  await mkdir(checkout.root);
  await checkout.git(["init", "--quiet", "--template="]);
  await checkout.git(["symbolic-ref", "HEAD", "refs/heads/main"]);
  await checkout.git(["fast-import", "--quiet"], stream);
  // Before the files appear, or td would offer to edit AGENTS.md.
  await checkout.td(REVIEWER, "init");
  await checkout.git(["reset", "--quiet", "--hard"]);
  await writeMemory(sample, checkout);

  // An import makes no sessions, and the tracker picks their ids, so they come first.
  const names = [REVIEWER, ...sample.agents, ...sample.stories.flatMap((story) => story.past?.agent ?? [])];
  const agents = new Map(names.map((name) => [name, new Agent(name, checkout)]));
  for (const agent of agents.values()) await agent.nameSession();

  const entries = sample.stories.map((story) => toExportEntry(story, (name) => agents.get(name)?.sessions[0], files));
  const file = join(checkout.surroundings.home, `${sample.name}.json`);
  await writeFile(file, JSON.stringify(entries));
  await checkout.td(REVIEWER, "import", file);
  return agents;
}
