import type { Candidate, Claimant } from "./evidence.ts";

/** The signs that say whose a commit is: see signs.ts. A `replaced` one is the issue's, but is not shown. */
type SureSign = "named" | "logged" | "branch" | "approved" | "chosen" | "replaced";
/** Those that go by its time and its looks: see during.ts and afterwards.ts. */
type Guess = "during" | "after" | "followUp" | "alike";

/** Why code may be another's. `rivals` are those whose it may be. */
export interface Doubt {
  kind: "contested" | "timeOnly" | "early" | "late" | "looks" | "unwatched";
  rivals?: string[];
}

export interface Claim {
  issue: Claimant;
  commit: Candidate;
  sign: SureSign | Guess;
  doubt?: Doubt;
}

/** Which issues each commit serves. */
export class Claims {
  private readonly byCommit = new Map<Candidate, Set<Claim>>();
  private readonly byIssue = new Map<Claimant, Set<Claim>>();

  add(claim: Claim): void {
    this.byCommit.getOrInsert(claim.commit, new Set()).add(claim);
    this.byIssue.getOrInsert(claim.issue, new Set()).add(claim);
  }

  remove(claim: Claim): void {
    this.byCommit.get(claim.commit)?.delete(claim);
    this.byIssue.get(claim.issue)?.delete(claim);
  }

  on = (commit: Candidate) => [...(this.byCommit.get(commit) ?? [])];
  of = (issue: Claimant) => [...(this.byIssue.get(issue) ?? [])];
  all = () => [...this.byIssue.keys()].flatMap(this.of);
}
