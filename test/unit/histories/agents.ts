import { greatest } from "d3-array";
import { branchOff } from "./branches.ts";
import type { History } from "./history.ts";
import { watch } from "./records.ts";
import type { Issue, Wording } from "./truth.ts";

/** What agents do with their issues, and the verdicts that they get. */

const TOPICS = ["ledger dates", "invoice totals", "search ranking", "avatar upload", "export columns"];
const WORDINGS: Wording[] = ["id", "id", "trailer", "hash", "title", "wip", "wip"];

export function create({ dice, issues, clock, main }: History): void {
  const topic = TOPICS[issues.length] ?? "";
  issues.push({
    id: `td-${"abcde"[issues.length]?.repeat(6)}`,
    topic,
    title: dice.chance(60) ? `Mend the ${topic}` : "Look into the complaint",
    state: "open",
    created: clock.now,
    closed: Infinity,
    periods: [],
    checkout: main,
    habit: dice.pick(WORDINGS),
    startCommit: null,
    spoke: [],
    logs: [],
    snapshots: [],
  });
}

function log(history: History, issue: Issue, text: string): void {
  issue.logs.push(text);
  issue.spoke.push(history.clock.now);
  history.say(`${issue.id} logs "${text}"`);
}

const switches = ({ main }: History, { branch, checkout }: Issue) => branch && checkout === main;

export async function start(history: History, issue: Issue, where?: "worktree" | "branch"): Promise<void> {
  const { clock, main } = history;
  if (where) await branchOff(history, issue, where === "worktree");
  else if (issue.branch && switches(history, issue)) await history.run(main, "switch", "--merge", issue.branch.name);
  clock.now += 1500;
  issue.state = "working";
  issue.periods.push({ from: clock.now, to: Infinity, started: true });
  issue.spoke.push(clock.now);
  issue.startCommit = await issue.checkout.git("rev-parse", "HEAD");
  history.say(`${issue.id} "${issue.title}" is started in ${issue.checkout.name}`);
  await watch(history, issue);
}

export function edit(history: History, issue: Issue): void {
  const path = history.edit(issue, issue.checkout, `${issue.topic.replace(" ", "-")}.ts`);
  if (history.dice.chance(25)) log(history, issue, `Changed ${path}`);
}

export async function commit(history: History, issue: Issue): Promise<void> {
  const { dice } = history;
  const wording = dice.chance(75) ? issue.habit : dice.pick(WORDINGS);
  const message = {
    id: `Go on (${issue.id})`,
    trailer: `Go on\n\nCloses ${issue.id}`,
    hash: "wip",
    title: `Improve the ${issue.topic}`,
    wip: "wip",
  }[wording];
  const made = { by: issue, checkout: issue.checkout, isSigned: wording !== "title" && wording !== "wip" };
  const hash = await history.commit(made, ["-m", message], !switches(history, issue) && dice.chance(30));
  if (wording === "hash") log(history, issue, `Committed as ${hash}`);
}

/** Adds to its own last commit, if nothing has come after that. */
export async function amend(history: History, issue: Issue): Promise<void> {
  const { checkout } = issue;
  const last = greatest(
    history.lines.flatMap(({ commit }) => (commit?.by === issue ? commit : [])),
    ({ time }) => time,
  );
  const head = await checkout.git("log", "-1", "--format=%at");
  if (last && Math.floor(last.time / 1000) === Number(head)) await history.commit(last, ["--amend", "--no-edit"]);
}

export async function submit(history: History, issue: Issue): Promise<void> {
  const { dice, clock, main } = history;
  const hasEdits = history.uncommitted(issue.checkout, issue).length > 0;
  if (hasEdits && (switches(history, issue) || dice.chance(55))) await commit(history, issue);
  // Often in the same second.
  clock.now += dice.pick([200, 5000]);
  issue.state = "submitted";
  for (const period of issue.periods) period.to = Math.min(period.to, clock.now);
  issue.spoke.push(clock.now);
  history.say(`${issue.id} is submitted`);
  await watch(history, issue);
  clock.now += 1500;
  if (switches(history, issue)) await history.run(main, "switch", "--merge", "main");
}

export async function judge(history: History, issue: Issue): Promise<void> {
  issue.state = issue.periods.length < 2 && history.dice.chance(40) ? "rejected" : "approved";
  if (issue.state === "approved") issue.closed = history.clock.now;
  history.say(`${issue.id} is ${issue.state}`);
  await watch(history, issue);
}
