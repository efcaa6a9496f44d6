import { type Change, changesOfCommits } from "#server/git/changes.ts";
import { type GitCommit, Graph, readCommits, resolveCommits, searchCommits } from "#server/git/commits.ts";
import { Reflog } from "#server/git/reflog.ts";
import type { Repository } from "#server/git/repository.ts";
import type { NotedSnapshot } from "#server/state/work-notes.ts";
import { type Clues, spanOf } from "./clues.ts";
import { DAY, LATEST_COMMIT } from "./periods.ts";
import { findBranch, findPlace, type Place } from "./place.ts";

/** Reads from git all that the signs need. */

/** What td and td-tower's notes know about an issue. */
export interface Records {
  /** The issue, then its descendants. */
  own: [Clues, ...Clues[]];
  rivals: Clues[];
  /** Oldest first. */
  snapshotsOf(id: string): NotedSnapshot[];
  /** The head at an issue's latest start, the only one that td keeps. */
  startCommitOf(id: string): Promise<string | null>;
  /** Of the issue itself, as far as they were noted. */
  earlierStarts?: Array<{ time: number; head: string }>;
}

export interface Claimant extends Clues {
  isOwn: boolean;
  place: Place;
  /** What its branch adds to the base. */
  added: Set<string>;
  snapshots: NotedSnapshot[];
}

/** A commit that may be the issue's. */
export interface Candidate extends GitCommit {
  changes: Change[];
  /** It was first made between these times. git knows only the second. */
  early: number;
  late: number;
  /** The local branches on which it was made, as far as git remembers. */
  madeOn: string[];
}

export interface Evidence {
  repository: Repository;
  graph: Graph;
  reflog: Reflog;
  /** The issue comes first. */
  claimants: [Claimant, ...Claimant[]];
  /** Oldest first. */
  commits: Candidate[];
  /** By a hash in some issue's log, the commit. It may have been rewritten since. */
  logged: Map<string, GitCommit>;
  /** td's start commit, if this repository does not have it. */
  missingStart?: string;
}

/** Clocks differ, and a branch may be older than its issue. */
const LOOK_BACK = 7 * DAY;
const MOST = { listed: 2000, before: 50, after: 400, rivals: 200 };

const isCommitAt = ({ authored }: GitCommit, time: number) => authored <= time && time < authored + 1000;

/** Whether git would remember it if this commit had been made in that place. */
export function isRemembered(
  { sha, authored }: GitCommit,
  place: Place,
  { graph, reflog }: Pick<Evidence, "graph" | "reflog">,
): boolean {
  const first = place.lost ? undefined : reflog.beginningOf(place.branch);
  return !!first && authored >= first.time && !graph.ancestors(first.sha).has(sha);
}

/** Of the commits around the time, those that were not merely pulled or merged in from elsewhere. */
async function readNearby({ repository, graph, reflog, claimants }: Omit<Evidence, "commits" | "logged">) {
  const own = claimants.filter(({ isOwn }) => isOwn);
  const { from, to } = spanOf(own);
  const made = new Set(reflog.moves.flatMap(({ isCommit, sha }) => (isCommit ? sha : [])));
  const tips = [...new Set(own.map(({ place }) => place.tip))];
  const isNear = (sha: string) => made.has(sha) || tips.some((tip) => graph.ancestors(tip).has(sha));
  const near = [...graph.commits].filter(([sha, { committed }]) => committed >= from - LATEST_COMMIT && isNear(sha));
  const first = near.findIndex(([, { committed }]) => committed >= from - 1000);
  const start = Math.max(0, (first < 0 ? near.length : first) - MOST.before);
  const listed = await readCommits(
    repository.folder,
    near.slice(start, start + MOST.listed).map(([sha]) => sha),
  );
  const hasArrived = (commit: GitCommit) =>
    reflog.madeOn(commit).length === 0 && own.every(({ place }) => isRemembered(commit, place, { graph, reflog }));
  return listed.filter((commit) => commit.authored <= to && !hasArrived(commit)).slice(0, MOST.before + MOST.after);
}

/** The heads that td and td-tower noted tell which side of a start or a choice a commit of the same second is on. */
async function readMarks(records: Records, claimants: Claimant[], commits: GitCommit[]) {
  const starts = claimants.flatMap((claimant, index) => {
    const time = claimant.periods.at(-1)?.from ?? 0;
    const matters = index === 0 || commits.some((commit) => isCommitAt(commit, time));
    return matters ? records.startCommitOf(claimant.id).then((head) => ({ time, head })) : [];
  });
  const choices = claimants[0]?.snapshots.filter(({ chosen }) => chosen) ?? [];
  return [...(records.earlierStarts ?? []), ...(await Promise.all(starts)), ...choices];
}

function timesOf(commit: GitCommit, marks: Array<{ time: number; head: string | null }>, graph: Graph) {
  const times = { early: commit.authored, late: commit.authored + 999 };
  for (const { time, head } of marks.filter((mark) => mark.head && isCommitAt(commit, mark.time))) {
    if (graph.ancestors(head).has(commit.sha)) times.late = Math.min(times.late, time - 0.001);
    else if (commit.committed === commit.authored) times.early = Math.max(times.early, time);
  }
  return times;
}

/** What the user has chosen, which the signs might not lead to. */
export interface Chosen {
  place?: Place;
  commits: string[];
}

export async function readEvidence(repository: Repository, records: Records, choice?: Chosen): Promise<Evidence> {
  const extra = choice?.commits ?? [];
  const { own, rivals, snapshotsOf } = records;
  const { folder, bases } = repository;
  const { from } = spanOf(own);
  const distance = ({ spoke }: Clues) => Math.min(...spoke.map((time) => Math.abs(time - from)));
  const all = [...own, ...rivals.toSorted((a, b) => distance(a) - distance(b)).slice(0, MOST.rivals)];
  const gone = new Set(all.flatMap(({ branches }) => branches).filter((name) => !findBranch(repository, name)));
  const lastHeadOf = ({ id }: Clues) => snapshotsOf(id).at(-1)?.head;
  const since = from - LOOK_BACK;
  const words = [...own.map(({ id }) => id.replace(/^td-/, "")), ...gone];
  const [graph, reflog, mentions, hashes, start] = await Promise.all([
    Graph.read(
      repository,
      since,
      own.flatMap((clues) => lastHeadOf(clues) ?? []),
    ),
    Reflog.read(repository),
    searchCommits(repository, words, since),
    resolveCommits(repository, [...all.flatMap(({ hashes }) => hashes), ...extra]),
    records
      .startCommitOf(own[0].id)
      .then(async (sha) => sha && { sha, found: await resolveCommits(repository, [sha]) }),
  ]);

  const toClaimant = (clues: Clues): Claimant => {
    const place =
      (clues === own[0] && choice?.place) ||
      findPlace(clues, repository, { graph, reflog, mentions, lastHead: lastHeadOf(clues) });
    const added = graph.beyond(
      place.isSide ? place.tip : null,
      place.formerBase ? [place.formerBase] : bases.map(({ tip }) => tip),
    );
    return { ...clues, isOwn: own.includes(clues), place, added, snapshots: snapshotsOf(clues.id) };
  };
  const claimants: Evidence["claimants"] = [toClaimant(own[0]), ...all.slice(1).map(toClaimant)];
  const added = claimants.flatMap(({ added }) => [...added].slice(0, MOST.after));
  const [nearby, listed] = await Promise.all([
    readNearby({ repository, graph, reflog, claimants }),
    readCommits(folder, new Set([...hashes.values(), ...added])),
  ]);

  const bySha = new Map([...nearby, ...listed, ...mentions.slice(0, MOST.after)].map((commit) => [commit.sha, commit]));
  const chosen = new Set(extra.map((name) => hashes.get(name)));
  const older = [...bySha.values()].filter(({ sha }) => chosen.has(sha) && !graph.commits.has(sha));
  const found = [
    ...older.sort((a, b) => a.committed - b.committed),
    ...[...graph.commits.keys()].flatMap((sha) => bySha.get(sha) ?? []),
  ];
  const [changes, marks] = await Promise.all([
    changesOfCommits(
      folder,
      found.flatMap(({ sha }) => (repository.shallow.has(sha) ? [] : sha)),
    ),
    readMarks(records, claimants, found),
  ]);
  const commits = found.map((commit) => ({
    ...commit,
    ...timesOf(commit, marks, graph),
    changes: changes.get(commit.sha) ?? [],
    madeOn: reflog.madeOn(commit),
  }));
  const logged = new Map(
    [...hashes].flatMap(([hash, sha]) => listed.filter((one) => one.sha === sha).map((one) => [hash, one] as const)),
  );
  return {
    repository,
    graph,
    reflog,
    claimants,
    commits,
    logged,
    missingStart: start && start.found.size === 0 ? start.sha : undefined,
  };
}
