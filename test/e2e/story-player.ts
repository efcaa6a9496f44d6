import type { Dashboard } from "#test/support/dashboard.ts";
import type { Dice } from "#test/support/dice.ts";
import type { ScratchProject } from "#test/support/project.ts";

/** Agents and the user act at random, and a record is kept of what each really did. It knows nothing of td's logs. */

export const AGENTS = ["ann", "bob", "cyd"];
const LOOKALIKES = ["Rejected:", "Approved:", "Closed:", "Unblocked:", "Reopened:", "Did"];

interface Said {
  who: string;
  text: string;
}

interface Deed extends Said {
  /** As in "ann submitted". */
  verb: string;
}

export interface PlayedIssue {
  id: string;
  title: string;
  status: string;
  holder?: string;
  deeds: Deed[];
  blockers: Said[];
  questions: Said[];
  /** The open approach of each agent. */
  trying: Map<string, string[]>;
}

export class Story {
  /** Each with the results that belong to it. */
  readonly decisions: string[][] = [];
  /** Each agent's last deed, and the last one that was work rather than a comment. */
  private readonly last = new Map<string, { any: string; work?: string; issue?: PlayedIssue }>();
  private words = 0;

  constructor(
    private readonly project: ScratchProject,
    private readonly dashboard: Dashboard,
    private readonly api: string,
    private readonly dice: Dice,
    readonly issues: PlayedIssue[],
  ) {}

  async step(): Promise<void> {
    const issue = this.dice.pick(this.issues);
    const byUser = this.dice.chance(25);
    await this.dice.pick(byUser ? this.usersChoices(issue) : this.agentsChoices(issue))();
  }

  /** What an agent's card must say; undefined if it has done nothing. */
  stateOf(agent: string): string | undefined {
    const last = this.last.get(agent);
    const issue = this.issues.find(({ holder }) => holder === agent);
    const stops = (verb = "") => /^(handed off|submitted|gave back|approved|rejected|blocked|unblocked)$/.test(verb);
    if (!last) return undefined;
    if (!issue) return stops(last.any) ? "Idle" : "Working";
    if (issue.status === "in_review") return "Waiting for review";
    if (issue.status === "blocked" || issue.blockers.length > 0) return "Blocked";
    return issue.questions.length > 0 && last.issue === issue && stops(last.work) ? "Waiting for an answer" : "Working";
  }

  private text(start = "Text"): string {
    return `${start} w${++this.words}x`;
  }

  private record(issue: PlayedIssue, who: string, verb: string, text: string, status?: string): void {
    issue.deeds.push({ who: who === "You" ? who : `${who} on main`, verb, text });
    const before = this.last.get(who);
    this.last.set(who, verb === "commented on" ? { ...before, any: verb } : { any: verb, work: verb, issue });
    if (!status) return;
    issue.status = status;
    if (status === "open" || status === "closed") issue.holder = undefined;
    if (status === "in_progress") Object.assign(issue, { holder: who, trying: new Map() });
    if (status !== "blocked" && verb !== "gave back") issue.blockers = [];
  }

  private agentsChoices(issue: PlayedIssue): Array<() => Promise<void>> {
    const { id, status, holder } = issue;
    const isBusy = (agent: string) => this.issues.some((other) => other.holder === agent);
    const other = this.dice.pick(AGENTS.filter((agent) => agent !== holder));
    const move = (who: string, command: string, verb: string, target: string) => async () => {
      const reason = command === "block" || this.dice.chance(50) ? this.text() : "";
      await this.project.as(who).td(command, id, ...(reason ? ["--reason", reason] : []));
      this.record(issue, who, verb, reason, target);
      if (command === "block") issue.blockers.push({ who, text: reason });
    };
    const comment = async () => {
      const [question] = issue.questions;
      const text = question ? `> ${question.text}\n\nAnswer: ${this.text()}` : this.text();
      await this.project.as(other).td("comment", id, text);
      this.record(issue, other, "commented on", text.slice(text.lastIndexOf("Text")));
    };
    // A failed approval would be no deed, and td lets no past worker approve.
    const isStranger = !issue.deeds.some(({ who, verb }) => who.startsWith(other) && verb === "started");
    const choices = {
      open: isBusy(other) ? [] : [1, 2, 3].map(() => move(other, "start", "started", "in_progress")),
      blocked: [move(other, "unblock", "unblocked", "open")],
      in_review: [
        move(other, "reject", "rejected", "open"),
        ...(isStranger ? [move(other, "approve", "approved", "closed")] : []),
      ],
      in_progress: holder && [
        ...this.notes(issue, holder),
        move(holder, "review", "submitted", "in_review"),
        move(holder, "review", "submitted", "in_review"),
        ...(issue.blockers.length > 0 ? [] : [move(holder, "unstart", "gave back", "open")]),
        move(holder, "block", "blocked", "blocked"),
      ],
    }[status];
    return [comment, ...(choices || [])];
  }

  private notes(issue: PlayedIssue, who: string): Array<() => Promise<void>> {
    const log = (verb: string, flag: string, start: string, after?: (text: string) => void) => async () => {
      const text = this.text(start);
      await this.project.as(who).td("log", issue.id, text, ...(flag ? [flag] : []));
      this.record(issue, who, verb, text);
      after?.(text);
    };
    const handoff = async () => {
      // A question is sometimes asked again, whether or not it was answered.
      const question = this.dice.pick([`Question of ${issue.id}`, this.text("Question")]);
      await this.project.as(who).td("handoff", issue.id, "--done", "Some", "--uncertain", question);
      this.record(issue, who, "handed off", question);
      issue.questions = [{ who, text: question }];
    };
    const newDecision = (text: string) => this.decisions[this.decisions.push([text]) - 1] as string[];
    return [
      handoff,
      handoff,
      log("logged on", "", this.dice.pick(LOOKALIKES)),
      log("logged on", "", this.dice.pick(LOOKALIKES)),
      log("hit a blocker on", "--blocker", "Blocked:", (text) => issue.blockers.push({ who, text })),
      log("made a decision on", "--decision", "Rejected:", newDecision),
      log("tried an approach on", "--tried", "Tried", (text) => issue.trying.set(who, newDecision(text))),
      log("got a result on", "--result", "Got", (text) => issue.trying.get(who)?.push(text) ?? newDecision(text)),
    ];
  }

  private usersChoices(issue: PlayedIssue): Array<() => Promise<void>> {
    const path = `${this.api}/issues/${issue.id}`;
    const seen = { status: issue.status };
    const move = (name: string, verb: string, target: string) => async () => {
      const reason = this.dice.chance(60) ? this.text() : "";
      await this.dashboard.call("POST", `${path}/transitions/${name}`, { seen, reason });
      this.record(issue, "You", verb, reason, target);
    };
    const comment = async () => {
      const text = this.text();
      await this.dashboard.call("POST", `${path}/comments`, { text });
      this.record(issue, "You", "commented on", text);
    };
    const answer = (question: Said) => async () => {
      const answers = [{ question: question.text, answer: this.text() }];
      await this.dashboard.call("POST", `${path}/answers`, { seen, route: "description", answers });
      this.record(issue, "You", "answered on", answers[0]?.answer ?? "");
      issue.blockers = issue.blockers.filter((other) => other !== question);
      issue.questions = issue.questions.filter((other) => other !== question);
    };
    const release = async () => {
      const holder = (await this.dashboard.call("GET", path)).issue.implementer_session;
      await this.dashboard.call("POST", `${path}/release`, { holder });
      this.record(issue, "You", "released", "", "open");
    };
    if (issue.status === "closed") return [move("reopen", "reopened", "open")];
    const choices = {
      in_progress: issue.blockers.length > 0 ? [] : [release],
      blocked: [move("unblock", "unblocked", "open")],
      in_review: [move("approve", "approved", "closed"), move("reject", "rejected", "open")],
    }[issue.status];
    return [comment, ...[...issue.blockers, ...issue.questions].map(answer), ...(choices ?? [])];
  }
}
