import type { Candidate, Claimant } from "./evidence.ts";

/** The signs that say whose a commit is: see signs.ts. A `replaced` one is the issue's, but is not shown. */
export type SureSign = "named" | "logged" | "branch" | "chosen" | "replaced";
/** Those that go by its time and its looks: see guesses.ts. */
export type Guess = "during" | "after" | "followUp" | "alike";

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
  private readonly byCommit = new Map<Candidate, Claim[]>();

  add(claim: Claim): void {
    this.byCommit.set(claim.commit, [...this.on(claim.commit), claim]);
  }

  remove(claim: Claim): void {
    this.byCommit.set(
      claim.commit,
      this.on(claim.commit).filter((other) => other !== claim),
    );
  }

  on(commit: Candidate): Claim[] {
    return this.byCommit.get(commit) ?? [];
  }

  all(): Claim[] {
    return [...this.byCommit.values()].flat();
  }

  of(issue: Claimant): Claim[] {
    return this.all().filter((claim) => claim.issue === issue);
  }
}
