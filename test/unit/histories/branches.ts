import type { History } from "./history.ts";
import type { Branch, Issue } from "./truth.ts";

/** How branches are made, kept up to date and landed. */

/** Gives the issue a branch: in a worktree, maybe on top of another issue's, or in the project's own checkout. */
export async function branchOff(history: History, issue: Issue, inWorktree: boolean): Promise<void> {
  const { dice, main, issues } = history;
  const unlanded = issues.flatMap(({ branch }) => (branch && !branch.landed ? branch : []));
  const stackedOn = inWorktree && unlanded.length > 0 && dice.chance(50) ? dice.pick(unlanded) : undefined;
  const isNamed = dice.chance(40);
  const isUnknownToTd = isNamed && inWorktree && dice.chance(40);
  const name = isNamed ? `agent/${issue.id}` : `feature-${issues.indexOf(issue)}`;
  const from = stackedOn?.name ?? "main";
  issue.branch = { name, isUnknownToTd, stackedOn, fork: await main.git("rev-parse", from) };
  if (isUnknownToTd) history.say(`${issue.id} runs td on main`);
  if (!inWorktree) return history.run(main, "switch", "--create", name);
  issue.checkout = history.checkoutAt(`worktree-${issues.indexOf(issue)}`);
  await history.run(main, "worktree", "add", "-b", name, `../${issue.checkout.name}`, from);
  issue.checkout.stamp();
}

export async function catchUp(history: History, { checkout }: Issue, branch: Branch, byMerge: boolean): Promise<void> {
  const onto = branch.stackedOn && !branch.stackedOn.landed ? branch.stackedOn.name : "main";
  if (byMerge && !branch.stackedOn) await history.run(checkout, "merge", "--autostash", "--no-edit", onto);
  else await history.run(checkout, "rebase", "--autostash", "--onto", onto, branch.fork);
  branch.fork = await checkout.git("rev-parse", onto);
}

export async function land(history: History, issue: Issue, branch: Branch): Promise<void> {
  const { dice, main } = history;
  const hasWorktree = issue.checkout !== main;
  const how = dice.pick(["merge", "squash", hasWorktree ? "fast-forward" : "merge"] as const);
  if (branch.stackedOn || how === "fast-forward") await catchUp(history, issue, branch, false);
  if (how === "squash") {
    branch.isLandedById = dice.chance(50);
    await history.run(main, "merge", "--autostash", "--squash", branch.name);
    await history.run(main, "commit", "--message", branch.isLandedById ? `${issue.title} (${issue.id})` : issue.title);
  } else {
    await history.run(
      main,
      "merge",
      "--autostash",
      "--no-edit",
      how === "merge" ? "--no-ff" : "--ff-only",
      branch.name,
    );
  }
  branch.landed = how;
  branch.isDeleted = dice.chance(50);
  if (!branch.isDeleted) return;
  if (hasWorktree) await history.run(main, "worktree", "remove", `../${issue.checkout.name}`);
  await history.run(main, "branch", "-D", branch.name);
}

/** A rebase of main would leave older copies of its commits on the branches, and these would not merge. */
export async function pull(history: History): Promise<void> {
  const mayRebase = history.issues.every(({ branch }) => !branch);
  const how = mayRebase && history.dice.chance(60) ? "--rebase" : "--no-rebase";
  await history.run(history.main, "pull", "--autostash", "--no-edit", how);
  history.isBehind = false;
}
