import { type CodeVersion, type Work, wholeVersion } from "#shared/review.ts";
import type { Reading } from "./screen-state.ts";

/** A way to look at the work. */
export interface Scope {
  label: string;
  version: CodeVersion;
  since?: CodeVersion;
  /** Said above its diff, and in the place of an empty one. */
  about?: string;
  ifEmpty?: string;
}

const ALL = "All its work";
const COVERS_ALL = `An approval covers all its work.`;

/** The first is what an approval covers. `opened` is the code as it was when the screen opened. */
export function scopesOf(work: Work, opened = work.version): [Scope, ...Scope[]] {
  const { version, rejected, reviewed, leftOut } = work;
  const others: Array<Scope | false> = [
    reviewed !== null &&
      reviewed !== rejected && {
        label: "Since your last review",
        version,
        since: reviewed,
        about: `This is what changed since you rejected it. ${COVERS_ALL}`,
        ifEmpty: "Its code has not changed since you rejected it.",
      },
    rejected !== null && {
      label: "Since the last rejection",
      version,
      since: rejected,
      about: `This is what changed since the rejection. ${COVERS_ALL}`,
      ifEmpty: "Its code has not changed since the rejection.",
    },
    opened !== version && {
      label: "Since you opened this",
      version,
      since: opened,
      ifEmpty: "The same changes, on a new base.",
    },
    leftOut !== "" && {
      label: "Other uncommitted changes",
      version: leftOut,
      about: "These lie in the same checkout. They do not seem to be its work, and an approval does not cover them.",
    },
  ];
  return [{ label: ALL, version: wholeVersion(work) }, ...others.filter((scope) => scope !== false)];
}

/** Work that the user has rejected opens on what is new to them. */
export function usualScope(work: Work, inReview: boolean): Scope {
  const scopes = scopesOf(work);
  return scopes.find(({ since }) => inReview && since === work.reviewed) ?? scopes[0];
}

/** A change brings back a view that holds it, since an approval would cover it. */
export function pickedScope(work: Work, scopes: Scope[], picked: Reading["picked"]): Scope | undefined {
  const isCurrent = picked?.version === work.version;
  const commit = work.commits.find(({ sha }) => isCurrent && sha === picked.sha);
  if (commit) return { label: commit.sha, version: commit.version, ifEmpty: "This commit changes no code." };
  const holdsAll = ({ label, since }: Scope) => label === ALL || since !== undefined;
  return scopes.find((scope) => scope.label === picked?.label && (isCurrent || holdsAll(scope)));
}
