import { isHandoff, itemsIn, type Question, type TimelineEvent } from "#shared/events.ts";
import type { Issue } from "#shared/td.ts";
import { formatAnswers } from "./wording.ts";

const NO_REASON = "Blocked, with no reason given.";

/** Neither td nor an agent's editor is careful with line ends. */
const squeeze = (text: string) => text.trim().replace(/\s+/g, " ");

const blockerOf = ({ id, time, session }: Omit<Question, "kind" | "text">, text: string): Question => ({
  kind: "blocker",
  id,
  time,
  session,
  text,
});

class OpenQuestions {
  blockers: Question[] = [];
  questions: Question[] = [];

  /** `printed` is all that `td show` would tell the agent of the user's answers. */
  constructor(private readonly printed: () => string) {}

  follow(event: TimelineEvent): void {
    const { id, time, session, kind, actor, status, text } = event;
    if (isHandoff(event)) {
      const ask = (text: string, index: number): Question => ({
        kind: "question",
        id: `${id} ${index}`,
        time,
        session,
        text,
      });
      this.questions = itemsIn(event, "uncertain").map(ask);
    } else if (event.answers) {
      this.answer(event);
    } else if (actor === "agent" && (kind === "blocker" || (status === "blocked" && kind === "block")) && text) {
      this.blockers.push(blockerOf(event, text));
    } else if (status === "blocked") {
      if (actor !== "user" && this.blockers.length === 0) this.blockers.push(blockerOf(event, NO_REASON));
    } else if (status && kind !== "unstart" && kind !== "release") {
      this.blockers = [];
    }
  }

  /** A handoff's question stays until the comment is saved too, so that a half-sent answer can be finished. */
  private answer({ kind, answers = [] }: TimelineEvent): void {
    for (const answer of answers) {
      const open = kind === "answer" ? [...this.questions, ...this.blockers] : this.blockers;
      const answered = open.filter(({ text }) => squeeze(text) === squeeze(answer.question));
      if (answered.length === 0) continue;
      answer.to = answered.at(-1)?.id;
      if (this.printed().includes(squeeze(formatAnswers([answer])))) {
        this.blockers = this.blockers.filter((blocker) => !answered.includes(blocker));
        this.questions = this.questions.filter((question) => !answered.includes(question));
      } else {
        for (const question of answered) question.lostAnswer = answer.answer;
      }
    }
  }
}

/** The blockers and questions that nobody has answered. Each answer among the events is linked to its question. */
export function openQuestions(
  issue: Pick<Issue, "id" | "status" | "description">,
  events: TimelineEvent[],
): Question[] {
  let printed: string | undefined;
  const reasons = () => events.filter(({ actor, status }) => actor === "user" && status).map(({ text }) => text);
  const open = new OpenQuestions(() => (printed ??= squeeze([issue.description, ...reasons()].join(" "))));

  // `td update --status` logs nothing, so a block may have begun or ended since the last known change.
  const lastChange = events.findLast(({ status }) => status) ?? events[0];
  const isUnlogged = (lastChange?.status === "blocked") !== (issue.status === "blocked");
  for (const event of events) {
    open.follow(event);
    if (event !== lastChange || !isUnlogged) continue;
    const stamp = { id: `${issue.id} blocked`, time: event.time, session: "" };
    open.blockers = issue.status === "blocked" ? [...open.blockers, blockerOf(stamp, NO_REASON)] : [];
  }
  if (issue.status === "closed") return [];

  const reasoned = open.blockers.filter(({ text }) => text !== NO_REASON);
  const blockers =
    issue.status === "in_review" ? [] : reasoned.length > 0 || issue.status !== "blocked" ? reasoned : open.blockers;
  const distinct = [...new Map([...open.questions, ...blockers].map((question) => [question.text, question])).values()];
  return distinct.sort((a, b) => Number(a.kind === "question") - Number(b.kind === "question"));
}
