import { expect } from "vitest";
import { readDiff } from "#server/git/diff.ts";
import { readRepository } from "#server/git/repository.ts";
import { writeVersion } from "#server/git/version.ts";
import { findWork } from "#server/work/find.ts";
import { test } from "#test/support/vitest.ts";
import { History } from "./history.ts";
import { canTell, isPlain, passesForOwn } from "./knowable.ts";
import { play } from "./play.ts";
import { recordsOf } from "./records.ts";
import type { Issue } from "./truth.ts";

/** Random histories in which it is known who wrote each line. `SEEDS=7,100-199` plays others. */

/** The later ones have each found a rare fault. */
const USUAL = "1-42,88,114,166,172,247,580,643";
const SEEDS = (process.env.SEEDS ?? USUAL).split(",").flatMap((range) => {
  const [first = 0, last = first] = range.split("-").map(Number);
  return Array.from({ length: last - first + 1 }, (_, index) => String(first + index));
});

const tally = { issues: 0, warned: 0, plain: 0, written: 0, knowable: 0, shown: 0, foreign: 0, excused: 0 };

async function faultsOf(history: History, issue: Issue): Promise<string[]> {
  const { folder, lines } = history;
  const repository = await readRepository(folder);
  const { changes, doubts, reason } = await findWork(repository, recordsOf(history, issue));
  const { files } = await readDiff(repository, await writeVersion(folder, changes));
  const shown = files.flatMap(({ hunks }) => hunks.flatMap((hunk) => hunk.lines)).filter((text) => /^[+-]/.test(text));

  const own = lines.filter(({ writer }) => writer === issue);
  const written = own.filter(({ isUndone }) => !isUndone);
  const knowable = written.filter((line) => canTell(history, issue, line));
  const foreign = shown.filter((text) => !own.some((line) => line.text === text));
  const unwarned = doubts.length > 0 ? [] : foreign;
  const excused = unwarned.filter((text) =>
    lines.some((line) => line.text === text && passesForOwn(history, issue, line)),
  );
  const plain = isPlain(history, issue);
  tally.issues += 1;
  tally.warned += Number(doubts.length > 0);
  tally.plain += Number(plain && written.length > 0);
  tally.written += written.length;
  tally.knowable += knowable.length;
  tally.shown += written.filter(({ text }) => shown.includes(text)).length;
  tally.foreign += foreign.length;
  tally.excused += excused.length;
  return [
    ...unwarned.filter((text) => !excused.includes(text)).map((text) => `shows "${text}" without a warning`),
    ...knowable.filter(({ text }) => !shown.includes(text)).map(({ text }) => `lacks "${text}"`),
    ...(plain ? doubts.map((doubt) => `warns for nothing: ${doubt}`) : []),
  ].map((fault) => `${issue.id} ${fault} (${reason})`);
}

test.for(SEEDS)("history %s shows each issue its lines, and no others without a warning", async (seed, { sandbox }) => {
  const history = new History(seed, sandbox);
  const story = () => `\n${history.steps.join("\n")}\n`;
  await play(history).catch((cause) => {
    throw new Error(`This history cannot be played:${story()}`, { cause });
  });
  const faults: string[] = [];
  for (const issue of history.issues) faults.push(...(await faultsOf(history, issue)));
  if (faults.length > 0) expect.fail(`${story()}\n${faults.join("\n")}\n`);
});

test.runIf(SEEDS.length >= 30)("the histories leave much to find, and much that needs no warning", () => {
  if (process.env.SEEDS) console.info(tally);
  expect(tally.written).toBeGreaterThan(tally.issues * 2);
  expect(tally.knowable).toBeGreaterThan(tally.written * 0.7);
  expect(tally.plain).toBeGreaterThan(tally.issues * 0.1);
  expect(tally.warned).toBeLessThan(tally.issues * 0.5);
  expect(tally.excused).toBeLessThan(tally.shown * 0.1);
});
