import { amend, commit, create, edit, judge, start, submit } from "./agents.ts";
import { catchUp, land, pull } from "./branches.ts";
import type { History } from "./history.ts";
import type { Issue } from "./truth.ts";

/** Chooses, step by step, among all that could happen next. */

/** Its weight, which is nothing where it cannot happen now. */
type Move = [weight: number | false | undefined, play: () => unknown];

/** What kind of project it is. */
interface Habits {
  /** How many issues may be in progress at once. */
  agents: number;
  /** The chance of a branch for an issue. */
  branches: number;
  hasUser: boolean;
  hasColleague: boolean;
}

const PAUSES = [2000, 20_000, 60_000, 60_000, 300_000, 300_000, 900_000, 900_000, 5_000_000];

const atWork = ({ issues }: History) => issues.filter(({ state }) => state === "working");
const isOnMain = (history: History) =>
  !atWork(history).some(({ checkout, branch }) => branch && checkout === history.main);

/** Nobody rewrites a commit that a branch may stand on. */
const mayAmend = ({ issues }: History, { branch }: Issue) =>
  issues.every((other) => (branch ? other.branch?.stackedOn !== branch : !other.branch));

function startsOf(history: History, issue: Issue, habits: Habits): Move[] {
  const { main, dice } = history;
  if (atWork(history).length >= habits.agents) return [];
  const maySwitch =
    atWork(history).every(({ checkout }) => checkout !== main) &&
    history.uncommitted(main).every(({ writer }) => writer === "user");
  if (issue.state === "rejected") {
    const isFree = issue.checkout !== main || (issue.branch ? maySwitch : isOnMain(history));
    return [[isFree && 4, () => start(history, issue)]];
  }
  if (!dice.chance(habits.branches)) return [[isOnMain(history) && 3, () => start(history, issue)]];
  return [[3, () => start(history, issue, maySwitch && dice.chance(30) ? "branch" : "worktree")]];
}

function movesOf(history: History, issue: Issue, habits: Habits): Move[] {
  const { state, branch, checkout, periods } = issue;
  if (state === "open" || state === "rejected") return startsOf(history, issue, habits);
  const written = history.lines.filter(({ writer }) => writer === issue);
  const hasEdits = history.uncommitted(checkout, issue).length > 0;
  if (state === "working") {
    const hasWritten = written.some(({ time }) => time >= (periods.at(-1)?.from ?? 0));
    return [
      [5, () => edit(history, issue)],
      [hasEdits && 3, () => commit(history, issue)],
      [hasEdits && mayAmend(history, issue) && 1, () => amend(history, issue)],
      [hasWritten ? 4 : 0.2, () => submit(history, issue)],
      [branch && 1.5, () => branch && catchUp(history, issue, branch, history.dice.chance(50))],
    ];
  }
  const isReady = branch && !branch.landed && written.length > 0 && (!branch.stackedOn || branch.stackedOn.landed);
  return [
    [hasEdits && (checkout !== history.main || isOnMain(history)) && 1, () => commit(history, issue)],
    [
      state === "submitted" && (branch ? checkout !== history.main : isOnMain(history)) && 0.2,
      () => edit(history, issue),
    ],
    [state === "submitted" && 2, () => judge(history, issue)],
    [
      state === "approved" && isReady && !hasEdits && isOnMain(history) && 4,
      () => branch && land(history, issue, branch),
    ],
  ];
}

function movesOfPeople(history: History, { hasUser, hasColleague }: Habits): Move[] {
  const { dice, main, upstream, lines } = history;
  const commitAsUser = (takesAll: boolean) =>
    history.commit({ by: "user", checkout: main, isSigned: false }, ["-m", dice.pick(["wip", "Tidy up"])], takesAll);
  const commitAsColleague = () => {
    history.isBehind = true;
    history.edit("colleague", upstream, `upstream-${lines.length}.ts`);
    return history.commit({ by: "colleague", checkout: upstream, isSigned: false }, ["-m", "wip"]);
  };
  const mayCommit = hasUser && isOnMain(history);
  return [
    [hasUser && 1.5, () => history.edit("user", main, `notes-${lines.length}.md`)],
    [mayCommit && history.uncommitted(main, "user").length > 0 && 0.7, () => commitAsUser(false)],
    [mayCommit && history.uncommitted(main).length > 0 && 0.4, () => commitAsUser(true)],
    [hasColleague && !history.isBehind && 1, commitAsColleague],
    [history.isBehind && isOnMain(history) && 2, () => pull(history)],
  ];
}

export async function play(history: History): Promise<void> {
  const { dice, clock, issues } = history;
  const habits: Habits = {
    agents: dice.pick([1, 2, 3]),
    branches: dice.pick([0, 0, 50, 100]),
    hasUser: dice.chance(50),
    hasColleague: dice.chance(40),
  };
  await history.begin();
  for (let left = 2 + dice.below(3); left > 0; left--) create(history);
  for (let left = 15 + dice.below(25); left > 0; left--) {
    clock.now += dice.pick(PAUSES) + dice.below(1000);
    const moves = [...issues.flatMap((issue) => movesOf(history, issue, habits)), ...movesOfPeople(history, habits)];
    const lots = moves.flatMap(([weight, move]) => Array.from({ length: (weight || 0) * 10 }, () => move));
    if (lots.length > 0) await dice.pick(lots)();
  }
}
