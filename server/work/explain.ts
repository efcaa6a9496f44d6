import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Change, isSubmodule } from "#server/git/changes.ts";
import type { Snapshot } from "#server/git/snapshot.ts";
import type { StoredChoice } from "#server/state/work-notes.ts";
import type { ResolvedChoice } from "./choice.ts";
import type { Doubt } from "./claims.ts";
import type { Candidate, Evidence } from "./evidence.ts";
import type { Part } from "./parts.ts";
import type { Followed } from "./uncommitted.ts";
import { isAtWork } from "./whereabouts.ts";

/** Says in plain sentences why some code is shown. */

interface Findings {
  evidence: Evidence;
  parts: Part[];
  followed: Followed[];
  changes: Change[];
  now: Snapshot[];
  leftBehind: Candidate[];
  merges: Candidate[];
  choice?: StoredChoice;
  chosen?: ResolvedChoice;
}

const MOST_NAMED = 3;

const list = (items: string[]) => new Intl.ListFormat("en-GB").format(items);
const short = ({ sha }: { sha: string }) => sha.slice(0, 7);

function some(items: string[]): string {
  const distinct = [...new Set(items)];
  const rest = distinct.length - MOST_NAMED;
  return list(rest > 1 ? [...distinct.slice(0, MOST_NAMED), `${rest} more`] : distinct);
}

function reasonOf({ evidence, parts, followed, chosen }: Findings): string {
  const [{ id, place, periods }, ...others] = evidence.claimants;
  const hasChildren = others.some(({ isOwn }) => isOwn);
  const hasUncommitted = followed.some(({ uncommitted }) => uncommitted.length > 0);
  const where = place.branch ? ` on ${place.branch}` : "";
  if (chosen?.isWhole) return `Showing all the work${where}, which you chose.`;
  if (parts.length === 0 && !hasUncommitted) {
    if (chosen) return "You chose no code.";
    if (hasChildren) return "No code was found for it or its children.";
    return periods.length === 0
      ? `Nobody has started it, and no commit names ${id}.`
      : `No commit names ${id}, and nothing${where} looks like its work.`;
  }
  if (hasChildren && !chosen) return "Showing the work on it and its children.";
  const phrases: Partial<Record<Part["sign"], string>> = {
    chosen: "the commits that you chose",
    branch: `all that its own branch${place.branch ? `, ${place.branch},` : ""} adds`,
    named: `the commits that name ${id}`,
    logged: "the commits that its log names by hash",
    during: `the commits made${where} while it was in progress`,
    carried: "its part of a later commit",
    after: "the commit that came after its submission",
    followUp: "the commits made while it waited for review",
    alike: "the commit that looks most like it",
    approved: "the commit that holds what was approved",
  };
  const used = Object.entries(phrases).flatMap(([sign, phrase]) =>
    parts.some((part) => part.sign === sign) ? phrase : [],
  );
  const uncommitted = chosen ? "the uncommitted files that you chose" : "its uncommitted changes";
  return `Showing ${list([...used, ...(hasUncommitted ? [uncommitted] : [])])}.`;
}

const DOUBTS: Record<Doubt["kind"], (what: string, rivals: string) => string> = {
  contested: (what, rivals) => `${what} may be the work of ${rivals}, in progress in the same place at the same time.`,
  timeOnly: (what) => `Only the time ties ${what} to this issue.`,
  early: (what) => `${what} came before the issue was started.`,
  late: (what) => `${what} came while it was not in progress, and may be someone else's.`,
  looks: (what) => `Only files and words tie ${what} to this issue.`,
  unwatched: (what) => `td-tower did not see the start, so ${what} may hold edits that were already lying there.`,
};

function doubtsOf({ parts, followed, merges, changes }: Findings): string[] {
  const shown = new Set(changes.map(({ path }) => path));
  const mixed = parts.filter(({ isMixed, sign }) => isMixed && sign !== "chosen");
  const all = [
    ...parts.flatMap(({ commit, doubt, isMixed }) =>
      doubt && !(isMixed && doubt.kind === "contested") ? { ...doubt, what: short(commit) } : [],
    ),
    ...followed.flatMap(({ doubts }) =>
      doubts.filter(({ path }) => shown.has(path)).map((doubt) => ({ ...doubt, what: doubt.path })),
    ),
  ];
  const sentences = [...Map.groupBy(all, ({ kind }) => kind)].map(([kind, doubts]) =>
    DOUBTS[kind](some(doubts.map(({ what }) => what)), some(doubts.flatMap(({ rivals = [] }) => rivals))),
  );
  if (mixed.length > 0) {
    const rivals = some(mixed.flatMap(({ sharedWith }) => sharedWith));
    sentences.unshift(
      `${some(mixed.map(({ commit }) => short(commit)))} may also hold the work of ${rivals}. This issue's likely files come first.`,
    );
  }
  if (merges.length > 0)
    sentences.push(`The files with conflicts in ${some(merges.map(short))} also show what was merged in.`);
  return sentences;
}

function notesOf({ evidence, followed, changes, now, leftBehind, choice, chosen }: Findings): string[] {
  const {
    repository,
    missingStart,
    commits,
    claimants: [issue],
  } = evidence;
  const isEmpty = changes.length === 0;
  const skipped = now.flatMap((snapshot) => snapshot.skipped);
  const submodules = changes
    .filter(({ before, after }) => isSubmodule(before) || isSubmodule(after))
    .map(({ path }) => path);
  const isCutOff =
    repository.shallow.size > 0 &&
    (isEmpty ||
      commits.some(
        ({ sha, early, late }) =>
          repository.shallow.has(sha) && (isAtWork(issue, early, late) || early > issue.created),
      ));
  const leftOut = new Set(followed.flatMap((one) => one.leftOut).map(({ path }) => path));
  const alsoEdited = changes.map(({ path }) => path).filter((path) => leftOut.has(path));
  const hadLeft = issue.snapshots.at(-1)?.files.some(({ touched }) => isAtWork(issue, touched));
  const isUnheld = (name: string) => evidence.claimants.every(({ place }) => place.branch !== name);
  const elsewhere = commits.flatMap(({ early, late, madeOn }) =>
    isAtWork(issue, early, late) ? madeOn.filter(isUnheld) : [],
  );
  const notes: Array<[unknown, string]> = [
    [alsoEdited.length > 0, `The checkout has other edits to ${some(alsoEdited)} too, which are not shown here.`],
    [
      isEmpty && hadLeft && !chosen,
      "What it had left uncommitted is no longer in the checkout. It may have been stashed.",
    ],
    [
      isEmpty && elsewhere.length > 0,
      `Commits were made on ${some(elsewhere)} meanwhile. If they are its work, choose them.`,
    ],
    [choice && !chosen, `${choice?.branch}, which you chose, is gone.`],
    [issue.place.lost && isEmpty, `Its branch ${issue.place.lost} is gone.`],
    [
      missingStart && isEmpty && !isCutOff,
      `It was started at commit ${missingStart?.slice(0, 7)}, which ${repository.folder.path} does not have: its code may be in another repository.`,
    ],
    [isCutOff, "This is a shallow clone, so the changes of its oldest commit and all before cannot be shown."],
    [submodules.length > 0, `What changed inside the submodule ${some(submodules)} cannot be shown.`],
    [isEmpty && existsSync(join(repository.folder.path, ".gitmodules")), "Work inside a submodule cannot be shown."],
    [
      leftBehind.length > 0 && !chosen,
      `Left out, since the work went on without it on another branch: ${some(leftBehind.map(short))}.`,
    ],
    [skipped.length > 0, `Uncommitted, and too large to read: ${some(skipped)}.`],
  ];
  return notes.flatMap(([applies, note]) => (applies ? note : []));
}

export const explain = (findings: Findings) => ({
  reason: reasonOf(findings),
  doubts: doubtsOf(findings),
  notes: notesOf(findings),
});
