import { createHash } from "node:crypto";
import { findPlace } from "#server/git/checkouts.ts";
import { type Folder, git, orNote, splitOutput } from "#server/git/git.ts";
import { MAX_COMMITS, type Work } from "#shared/review.ts";

/** What td knows that leads to an issue's commits. Times are epoch milliseconds. */
export interface Clues {
  /** The issue's id, and those of its descendants. */
  ids: string[];
  created: number;
  /** Where its agents worked, latest first. */
  branches: string[];
  firstStart: number | null;
  /** The commit of the latest start, the only one that td keeps. */
  startCommit: string | null;
  restarted: boolean;
  rejected: number | null;
  /** When the agent last wrote to it, if the work has been handed in. */
  finished: number | null;
}

/** Agents often commit just after they submit. */
const GRACE_MS = 2 * 60_000;
/** No commit can name an issue before it exists, but clocks differ. */
const CLOCK_SLACK_MS = 7 * 24 * 3_600_000;
const ANY_ID = /\btd-[0-9a-f]{6,8}(?![0-9a-z])/g;
const ALL_BRANCHES = ["--exclude=refs/stash", "--exclude=refs/notes/*", "--exclude=refs/original/*", "--all"];

const seconds = (time: number) => Math.floor(time / 1000);
const idsIn = (text: string): string[] => text.toLowerCase().match(ANY_ID) ?? [];
const since = (time: number) => `--max-age=${Math.max(0, seconds(time))}`;

/** Oldest first. */
async function listCommits(root: Folder, selection: string[]) {
  const format = "--format=%x00%H%n%at%n%ct%n%an%n%B";
  const output = await git(root, ["rev-list", "--date-order", "--reverse", format, ...selection, "--"]);
  // rev-list puts its own "commit HASH" line before each entry.
  return splitOutput(output.replace(/^commit \w+\n\0/gm, "\0"), "\0").map((entry) => {
    const [sha = "", authored, committed, author = "", subject = "", ...body] = entry.split("\n");
    const names = idsIn([subject, ...body].join("\n"));
    return { sha, authored: Number(authored), committed: Number(committed), author, subject, names };
  });
}
type Listed = Awaited<ReturnType<typeof listCommits>>[number];

/** A rebase, amend or cherry-pick leaves twins on other branches. The agent's branch wins, then the newer copy. */
function withoutTwins(commits: Listed[], onBranch: Set<string>): Listed[] {
  const origin = ({ authored, author }: Listed) => `${authored} ${author}`;
  const identity = (commit: Listed) => `${origin(commit)} ${commit.subject}`;
  const kept = commits.filter(({ sha }) => onBranch.has(sha));
  const keptIdentities = new Set(kept.map(identity));
  const rewrittenAt = new Map(kept.map((commit) => [origin(commit), commit.committed]));
  const newest = new Map(commits.map((commit) => [identity(commit), commit.committed]));
  const isTwin = (commit: Listed) =>
    keptIdentities.has(identity(commit)) ||
    Math.max(rewrittenAt.get(origin(commit)) ?? 0, newest.get(identity(commit)) ?? 0) > commit.committed;
  return commits.filter((commit) => onBranch.has(commit.sha) || !isTwin(commit));
}

/** A commit for another issue may speak of this one before anybody has begun it. That is none of its work. */
function namingIssue(commits: Listed[], { ids, firstStart }: Clues): Listed[] {
  const own = new Set(ids);
  return commits.filter(({ names, subject, authored }) => {
    const isEarly = firstStart !== null && authored < seconds(firstStart);
    const inSubject = isEarly ? idsIn(subject) : [];
    return (inSubject.length > 0 ? inSubject : names).some((id) => own.has(id));
  });
}

/** The commits on the agent's branch since the work first began. */
async function readRange(root: Folder, tip: string | null, { firstStart, startCommit, restarted }: Clues) {
  if (!tip || firstStart === null) return { range: [], rebased: false };
  const start = startCommit && /^[0-9a-f]{40,64}$/.test(startCommit) ? startCommit : null;
  const isAncestor = (sha: string) =>
    git(root, ["merge-base", "--is-ancestor", sha, tip]).then(
      () => true,
      () => false,
    );
  const rebased = start !== null && !(await isAncestor(start));
  const exact = start !== null && !rebased && !restarted;
  const range = await listCommits(root, ["--no-merges", tip, exact ? `^${start}` : since(firstStart)]);
  return { range, rebased };
}

async function readWork(root: Folder, clues: Clues): Promise<Work> {
  const naming = ["--no-merges", "--regexp-ignore-case", "--grep=td-", since(clues.created - CLOCK_SLACK_MS)];
  const [place, mentions] = await Promise.all([
    findPlace(root, clues.branches),
    listCommits(root, [...naming, ...ALL_BRANCHES]),
  ]);
  const { range, rebased } = await readRange(root, place.tip, clues);
  const onBranch = new Set(range.map(({ sha }) => sha));
  const named = withoutTwins(namingIssue(mentions, clues), onBranch);
  const end = clues.finished === null ? Infinity : seconds(clues.finished + GRACE_MS);
  const own = named.length > 0 ? named : range.filter(({ names, authored }) => names.length === 0 && authored <= end);

  const notes: string[] = [];
  const [latestBranch] = clues.branches;
  if (named.length === 0 && latestBranch && place.tip && latestBranch !== place.branch) {
    notes.push(`The branch ${latestBranch} is gone, so this is read from ${place.branch ?? "the project's checkout"}.`);
  }
  if (named.length === 0 && rebased) {
    notes.push("The commit that the work started from was rebased away, so commits were chosen by their time.");
  }
  if (own.length > MAX_COMMITS) notes.push(`Only the latest ${MAX_COMMITS} of ${own.length} commits are shown.`);

  const ownShas = new Set(own.map(({ sha }) => sha));
  const shown = new Set(own.slice(-MAX_COMMITS).map(({ sha }) => sha));
  for (const { sha } of range) if (shown.size < MAX_COMMITS && !ownShas.has(sha)) shown.add(sha);
  const listed = [...named.filter(({ sha }) => !onBranch.has(sha)), ...range]
    .filter(({ sha }) => shown.has(sha))
    .sort((a, b) => a.committed - b.committed);

  // git's times are whole seconds: within the second of the rejection, the restart's commit tells the rounds apart.
  const restart = listed.findIndex(({ sha }) => sha === clues.startCommit);
  const rejected = clues.rejected === null ? Infinity : seconds(clues.rejected);
  const commits = listed.map(({ sha, subject, author, committed }, index) => ({
    sha,
    subject,
    author,
    time: committed * 1000,
    own: ownShas.has(sha),
    afterRejection: committed > rejected || (committed === rejected && index > restart),
  }));
  return { basis: named.length > 0 ? "named" : "range", branch: place.branch, commits, notes, digest: digest(own) };
}

function digest(commits: Listed[]): string {
  const shas = commits.map(({ sha }) => sha).sort();
  return createHash("sha256").update(shas.join()).digest("base64url").slice(0, 16);
}

/** The commits that name the issue on any branch; failing that, those made on its agent's branch while it was worked on. */
export function findWork(root: Folder, clues: Clues): Promise<Work> {
  return orNote(readWork(root, clues), { basis: "range", branch: null, commits: [], notes: [], digest: digest([]) });
}
