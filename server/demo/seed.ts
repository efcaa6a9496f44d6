import { mkdir, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Agent } from "./agent.ts";
import { toExportEntry } from "./backlog.ts";
import type { Checkout } from "./checkout.ts";
import { applyEdit } from "./edits.ts";
import { gitHistory, type Written } from "./git-history.ts";
import { branchOf } from "./habits.ts";
import { daysAgo, idOf } from "./past.ts";
import { type Edit, REVIEWER, type Sample } from "./script.ts";

async function writeMemory({ memory }: Sample, { root, surroundings }: Checkout): Promise<void> {
  const folder = join(surroundings.home, ".claude/projects", root.replace(/[^a-zA-Z0-9]/g, "-"), "memory");
  await mkdir(folder, { recursive: true });
  for (const [name, { ageDays, text }] of Object.entries(memory)) {
    await writeFile(join(folder, name), text);
    await utimes(join(folder, name), daysAgo(ageDays), daysAgo(ageDays));
  }
}

/** The worktrees and the uncommitted files, whose times are all that tells whose they are. */
async function leaveLooseEnds({ stories }: Sample, checkout: Checkout, uncommitted: Written[]): Promise<void> {
  for (const id of stories.filter(({ habit, past }) => habit === "worktree" && past).map(idOf))
    await checkout.git(["worktree", "add", "--quiet", checkout.worktreeOf(id).root, branchOf(id)]);
  for (const { edits, at } of uncommitted) {
    await checkout.edit(edits, applyEdit);
    for (const { path } of edits) await utimes(join(checkout.root, path), at, at);
  }
}

export interface Seeded {
  /** By name. */
  agents: Map<string, Agent>;
  uncommitted: Written[];
}

/** Makes all that the first screen shows, with as few processes as it can. */
export async function seed(sample: Sample, checkout: Checkout): Promise<Seeded> {
  const { stream, files, commits, uncommitted } = gitHistory(sample);
  await mkdir(checkout.root);
  await checkout.git(["init", "--quiet", "--template="]);
  await checkout.git(["symbolic-ref", "HEAD", "refs/heads/main"]);
  const hashes = (await checkout.git(["fast-import", "--quiet"], stream)).split("\n");
  const hashOf = (edits: Edit[]) => hashes[commits.findIndex((commit) => commit.edits === edits)] ?? "";
  // Before the files appear, or td would offer to edit AGENTS.md.
  await checkout.td(REVIEWER, "init");
  await checkout.git(["reset", "--quiet", "--hard"]);
  await leaveLooseEnds(sample, checkout, uncommitted);
  await writeMemory(sample, checkout);

  // An import makes no sessions, and the tracker picks their ids, so they come first.
  const names = [REVIEWER, ...sample.agents, ...sample.stories.flatMap((story) => story.past?.agent ?? [])];
  const agents = new Map(names.map((name) => [name, new Agent(name, checkout)]));
  for (const agent of agents.values()) await agent.nameSession();

  const entries = sample.stories.map((story) =>
    toExportEntry(story, (name) => agents.get(name)?.sessions[0], files, hashOf),
  );
  const file = join(checkout.surroundings.home, `${sample.name}.json`);
  await writeFile(file, JSON.stringify(entries));
  await checkout.td(REVIEWER, "import", file);
  return { agents, uncommitted };
}
