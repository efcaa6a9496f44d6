import { asLines, type Folder, gitOnce, splitOutput } from "./git.ts";
import type { Repository } from "./repository.ts";

/** Times are epoch milliseconds, in whole seconds. */
export interface GitCommit {
  sha: string;
  parents: string[];
  /** Outlasts a rebase or an amendment. */
  authored: number;
  committed: number;
  author: string;
  subject: string;
  body: string;
}

/** The same for a commit and its rebased, amended or picked copies. */
export const originOf = ({ authored, author }: Pick<GitCommit, "authored" | "author">) => `${authored} ${author}`;

const FIELDS = "%H%n%P%n%at%n%ct%n%an%n%s%n%b";

const maxAge = (time: number) => `--max-age=${Math.max(0, Math.floor(time / 1000))}`;
const tipsOf = ({ branches }: Repository) => asLines(new Set(branches.flatMap(({ tip }) => tip ?? [])));

function toCommit([sha = "", parents = "", authored, committed, author = "", subject = "", ...body]: string[]) {
  const times = { authored: Number(authored) * 1000, committed: Number(committed) * 1000 };
  return { sha, parents: splitOutput(parents, " "), ...times, author, subject, body: body.join("\n").trim() };
}

async function listCommits(folder: Folder, selection: string[], input: string): Promise<GitCommit[]> {
  if (!input) return [];
  const output = await gitOnce(folder, ["rev-list", `--format=%x00${FIELDS}`, ...selection, "--stdin"], { input });
  // rev-list puts its own "commit HASH" line before each entry.
  return splitOutput(output.replace(/^commit \w+\n\0/gm, "\0"), "\0").map((entry) => toCommit(entry.split("\n")));
}

/** In the given order. All are full hashes of commits that the repository has. */
export const readCommits = (folder: Folder, shas: Iterable<string>) =>
  listCommits(folder, ["--no-walk=unsorted"], asLines(shas));

/** By name, the full hash of each commit that the repository has. git is given the names as input, never as arguments. */
export async function resolveCommits(repository: Repository, names: string[]): Promise<Map<string, string>> {
  const asked = [...new Set(names)].filter((name) => /^\S+$/.test(name));
  if (asked.length === 0) return new Map();
  const input = asLines(asked.map((name) => `${name}^{commit}`));
  const args = ["cat-file", "--batch-check=%(objectname)"];
  const lines = (await gitOnce(repository.folder, args, { input, state: tipsOf(repository) })).split("\n");
  return new Map(
    asked.flatMap((name, index) => (/^\w+$/.test(lines[index] ?? "") ? [[name, lines[index] ?? ""]] : [])),
  );
}

/** The commits on any branch, since then, whose message holds one of these words. */
export function searchCommits(repository: Repository, words: string[], since: number): Promise<GitCommit[]> {
  const search = ["--regexp-ignore-case", "--fixed-strings", ...words.map((word) => `--grep=${word}`)];
  return listCommits(repository.folder, [...search, maxAge(since)], tipsOf(repository));
}

/** Oldest first: what `tip` has and `others` have not. All are full hashes. */
export function listRange(folder: Folder, tip: string, others: string[], most: number): Promise<GitCommit[]> {
  const input = asLines([tip, ...others.map((other) => `^${other}`)]);
  return listCommits(folder, ["--date-order", "--reverse", `--max-count=${most}`], input);
}

export async function countApart(
  folder: Folder,
  tip: string,
  base: string,
): Promise<{ ahead: number; behind: number }> {
  const [ahead = 0, behind = 0] = (await gitOnce(folder, ["rev-list", "--left-right", "--count", `${tip}...${base}`]))
    .split("\t")
    .map(Number);
  return { ahead, behind };
}

/** How the commits of all branches hang together, since some time. */
export class Graph {
  /** Oldest first, and parents before their children. */
  readonly commits = new Map<string, { committed: number; parents: string[] }>();
  private readonly walks = new Map<string, Set<string>>();

  /** `extra` are further tips, such as that of a deleted branch. */
  static async read(repository: Repository, since: number, extra: string[] = []): Promise<Graph> {
    const args = ["rev-list", "--timestamp", "--parents", "--date-order", "--reverse", "--ignore-missing"];
    const input = tipsOf(repository) + asLines(extra);
    const output = input && (await gitOnce(repository.folder, [...args, maxAge(since), "--stdin"], { input }));
    const graph = new Graph();
    for (const line of splitOutput(output, "\n")) {
      const [time, sha = "", ...parents] = line.split(" ");
      graph.commits.set(sha, { committed: Number(time) * 1000, parents });
    }
    return graph;
  }

  /** The tip and all that it holds. */
  ancestors = (tip: string | null) => this.walkOnce(tip, Infinity);
  /** The tip and its first parents: what was added to the branch itself, and not merged in. */
  line = (tip: string | null) => this.walkOnce(tip, 1);

  /** What a branch adds to its bases, or added before a merge commit took it in. */
  beyond(tip: string | null, bases: Array<string | null>): Set<string> {
    const added = this.walk(tip, 1, (sha) => bases.some((base) => this.line(base).has(sha)));
    const unmerged = this.walk(tip, Infinity, (sha) => bases.some((base) => this.ancestors(base).has(sha)));
    return new Set([...added, ...unmerged]);
  }

  private walkOnce(tip: string | null, parents: number): Set<string> {
    const reached = this.walks.get(`${tip} ${parents}`) ?? this.walk(tip, parents, () => false);
    this.walks.set(`${tip} ${parents}`, reached);
    return reached;
  }

  private walk(tip: string | null, parents: number, stopsAt: (sha: string) => boolean): Set<string> {
    const reached = new Set<string>();
    const reach = (sha: string) => this.commits.has(sha) && !stopsAt(sha) && reached.add(sha);
    if (tip) reach(tip);
    for (const sha of reached) this.commits.get(sha)?.parents.slice(0, parents).forEach(reach);
    return reached;
  }
}
