import { type Change, changesBetween, newestOf, resolvedIn } from "#server/git/changes.ts";
import type { ResolvedChoice } from "./choice.ts";
import type { Claim, Claims, Doubt } from "./claims.ts";
import type { Candidate, Claimant, Evidence } from "./evidence.ts";
import { idsIn } from "./mentions.ts";
import { sweptUpBy } from "./swept.ts";
import type { Followed } from "./uncommitted.ts";
import { isAtWork, wasMadeThere } from "./whereabouts.ts";

/** The issue's part of one commit. */
export interface Part {
  commit: Candidate;
  changes: Change[];
  /** `carried` if it holds what the issue had left uncommitted, and `merge` for one that was only made meanwhile. */
  sign: Claim["sign"] | "carried" | "merge";
  doubt?: Doubt;
  sharedWith: string[];
  /** Whether these changes hold those other issues' too. */
  isMixed: boolean;
}

const MOST_MERGES = 30;
const GUESSES: Array<Part["sign"]> = ["during", "after", "followUp", "alike"];

const isMerge = ({ parents }: Candidate) => parents.length > 1;

export async function partsOf(
  evidence: Evidence,
  claims: Claims,
  followed: Followed[],
  choice?: ResolvedChoice,
): Promise<Part[]> {
  const own = evidence.claimants.filter(({ isOwn }) => isOwn);
  const isOther = (id: string) => id !== "" && own.every((issue) => issue.id !== id);
  const parts = evidence.commits.flatMap((commit): Part[] => {
    const claim = claims.on(commit).find(({ issue }) => issue.isOwn);
    const isRuledOut = claim ? claim.sign === "replaced" : choice && commit.early < choice.time;
    if (isRuledOut) return [];
    const carried = followed
      .map((one) => one.carried.get(commit))
      .find((part) => part && (part.own.length > 0 || claim?.sign !== "chosen"));
    const claimed = [...claims.on(commit).map(({ issue }) => issue.id), ...idsIn(commit.subject)].filter(isOther);
    const all = carried?.own ?? (claim ? commit.changes : []);
    // In a monorepo, a guess goes no further than the project's folder.
    const changes =
      claim && GUESSES.includes(claim.sign)
        ? all.filter(({ path }) => path.startsWith(evidence.repository.prefix))
        : all;
    if (isMerge(commit) && !claim) {
      const isThere = (issue: Claimant) =>
        isAtWork(issue, commit.early, commit.late) && wasMadeThere(commit, issue, evidence);
      return !choice && own.some(isThere) ? [{ commit, changes, sign: "merge", sharedWith: [], isMixed: false }] : [];
    }
    // An empty commit that names the issue is listed all the same.
    if (changes.length === 0 && !isMerge(commit) && (carried || claim?.sign !== "named")) return [];
    const isExact = carried?.isExact ?? false;
    const swept = isExact ? [] : sweptUpBy(commit, changes, evidence, claims).map(({ id }) => id);
    const sharedWith = [
      ...new Set([...(isExact ? [] : claimed), ...swept, ...(carried?.others.filter(isOther) ?? [])]),
    ];
    const sign = !claim || (isExact && GUESSES.includes(claim.sign)) ? "carried" : claim.sign;
    return [
      {
        commit,
        changes,
        sign,
        doubt: isExact ? undefined : claim?.doubt,
        sharedWith,
        isMixed: swept.length > 0 || (!isExact && claimed.some((id) => !carried?.others.includes(id))),
      },
    ];
  });
  const first = parts.findIndex(({ commit }) => !isMerge(commit));
  return first < 0 ? [] : parts.slice(first);
}

/** The commit that the work stands on, and its last one, if nothing else lies between them. */
async function findEnds({ repository, graph }: Evidence, parts: Part[]): Promise<[string, string] | undefined> {
  const shas = new Set(parts.map(({ commit }) => commit.sha));
  const parents = new Set(parts.flatMap(({ commit }) => commit.parents));
  const [tip, ...otherTips] = [...shas].filter((sha) => !parents.has(sha));
  if (!tip || otherTips.length > 0 || parts.some(({ commit }) => commit.parents.length === 0)) return undefined;
  const base = await newestOf(
    repository.folder,
    [...parents].filter((sha) => !shas.has(sha)),
  );
  return base && ![...shas].some((sha) => graph.ancestors(base).has(sha)) ? [base, tip] : undefined;
}

/** The parts' changes in order. `merges` are those whose resolved conflicts could not be told from what they brought. */
export async function addUpCommits(
  evidence: Evidence,
  parts: Part[],
): Promise<{ changes: Change[]; merges: Candidate[] }> {
  const { folder } = evidence.repository;
  const changes = parts.flatMap((part) => part.changes);
  const merges = parts.map(({ commit }) => commit).filter(isMerge);
  if (merges.length === 0) return { changes, merges };

  const ends = await findEnds(evidence, parts);
  if (ends) {
    // As in a pull request, but for the files of which only a part is the issue's.
    const whole = new Set(changes);
    const partial = new Set(
      parts
        .flatMap(({ commit }) => commit.changes)
        .filter((change) => !whole.has(change))
        .map(({ path }) => path),
    );
    const between = (await changesBetween(folder, ...ends)).filter(({ path }) => !partial.has(path));
    return { changes: [...between, ...changes.filter(({ path }) => partial.has(path))], merges: [] };
  }
  const paths = new Set(changes.map(({ path }) => path));
  const resolved = new Map<Candidate, Change[]>();
  for (const merge of merges.slice(-MOST_MERGES)) {
    const inOwnFiles = (await resolvedIn(folder, merge.sha)).filter(({ path }) => paths.has(path));
    if (inOwnFiles.length > 0) resolved.set(merge, inOwnFiles);
  }
  return { changes: parts.flatMap((part) => resolved.get(part.commit) ?? part.changes), merges: [...resolved.keys()] };
}
