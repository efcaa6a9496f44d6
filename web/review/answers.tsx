import clsx from "clsx";
import { CircleHelp } from "lucide-react";
import { type ComponentProps, useEffect, useRef, useState } from "react";
import type { Detail } from "#shared/api.ts";
import type { Question } from "#shared/events.ts";
import type { AnswerRoute } from "#shared/inbox.ts";
import type { AnswerRequest } from "#shared/inputs.ts";
import { readDraft, unsentAnswers, useBegunQuestions, useDraft, writeDraft } from "#web/editing/drafts.ts";
import { fromDrafts } from "#web/editing/sent-drafts.ts";
import { SessionName } from "#web/issue/badges.tsx";
import { EVENT_LOOKS } from "#web/issue/event-looks.ts";
import { inWords } from "#web/issue/icons.tsx";
import type { SeenVersion } from "#web/issue/seen-version.ts";
import { send } from "#web/live/client.ts";
import { answerDraft, type DraftName, noteDraft } from "#web/live/draft-names.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { Markdown } from "#web/markdown/markdown.tsx";
import { Button } from "#web/ui/button.tsx";
import { confirm } from "#web/ui/confirm.tsx";
import { useSettled } from "#web/ui/deliberate.ts";
import { Section } from "#web/ui/layout.tsx";
import { Failure, Notice } from "#web/ui/notice.tsx";
import { useShortcuts } from "#web/ui/shortcuts.ts";
import { TextArea } from "#web/ui/text-area.tsx";
import { Ago } from "#web/ui/time.tsx";
import { toast } from "#web/ui/toast.tsx";
import { useWrite } from "#web/ui/use-write.ts";
import { Nudge } from "./nudge.tsx";

/** The first is what Ctrl/Cmd-Enter does. */
function routesFor(status: string, questions: string[]): Array<[AnswerRoute, string]> {
  if (status === "blocked")
    return [
      ["unblock", "Answer and unblock"],
      ["description", "Answer, keep blocked"],
    ];
  if (status === "in_review")
    return [
      ["description", "Send answer"],
      ["reject", "Answer and reject"],
    ];
  return [["description", questions.length > 0 ? "Send answer" : "Send note"]];
}

const VOIDING = {
  title: "This voids the recorded approval",
  body: "The answer is added to the description, so that the agent sees it, and td drops an approval when the description changes.",
  action: "Send and void it",
};

type DraftBoxProps = { name: DraftName } & Pick<
  ComponentProps<typeof TextArea>,
  "label" | "onSubmit" | "onFocus" | "onBlur"
>;

function DraftBox({ name, ...box }: DraftBoxProps) {
  const { text, set } = useDraft(name);
  return <TextArea {...box} placeholder={box.label} value={text} onChange={set} />;
}

function QuestionLine({ project, ask }: { project: string; ask: Question }) {
  const { icon: Icon, colour } =
    ask.kind === "question" ? { icon: CircleHelp, colour: "text-warning" } : EVENT_LOOKS.blocker;
  return (
    <p className="flex flex-wrap items-center gap-x-2 text-muted text-xs">
      <span className={clsx("flex items-center gap-1.5 font-medium", colour)}>
        <Icon /> {inWords(ask.kind)}
      </span>
      {ask.session && <SessionName project={project} session={ask.session} />}
      <Ago time={ask.time} />
    </p>
  );
}

/** Puts an answer that the agent can no longer read back into its box. */
function LostAnswer({ draft, answer }: { draft: DraftName; answer: string | undefined }) {
  useEffect(() => void (answer && !readDraft(draft) && writeDraft(draft, answer)), [draft, answer]);
  if (!answer) return null;
  return (
    <Notice tone="warning">
      Your answer is no longer in the description, so the agent cannot read it. Send it again.
    </Notice>
  );
}

interface AnswersProps {
  issue: IssueRef;
  detail: Detail;
  version: SeenVersion;
  /** Our answer is now in the description. */
  onAppended: (after: Detail) => void;
  /** Every rejection takes the typed answers along. */
  onReject: () => void;
}

/** What the agent asked, with a box for each answer; or, when it asked nothing, one for a note. */
export function Answers({ issue, detail, version, onAppended, onReject }: AnswersProps) {
  const { status, active_review } = detail.issue;
  const inReview = status === "in_review";
  const asks = detail.questions;
  const [focused, setFocused] = useState<string[]>([]);
  // The agent may drop or reword a question while its answer is being typed.
  const begun = [...useBegunQuestions(issue), ...focused].sort();
  const questions = [...new Set([...asks.map(({ text }) => text), ...begun])];
  const routes = routesFor(status, questions);
  const note = noteDraft(issue);
  const hasNote = useDraft(note).text !== "" || (questions.length === 0 && !inReview && status !== "closed");
  const container = useRef<HTMLDivElement>(null);
  const focusBox = () => container.current?.querySelector("textarea")?.focus();

  const sending = useWrite(issue.id);
  async function deliver(route: AnswerRoute): Promise<void> {
    const answers = unsentAnswers(issue);
    if (answers.length === 0) {
      focusBox();
      throw new Error("Write an answer first.");
    }
    const voidApproval = route === "description" && active_review !== undefined;
    if (voidApproval && !(await confirm(VOIDING))) throw new Error("Nothing was sent.");
    const seen = { status, ...(inReview && { text: version.seen.text }) };
    const request: AnswerRequest = { seen, route, answers, voidApproval };
    const drafts = fromDrafts(answers.map(({ draft }) => draft));
    const result = await send("POST /projects/:project/issues/:id/answers", { params: issue, body: request }, drafts);
    if (route === "description") onAppended(result.detail);
    container.current?.closest<HTMLElement>("[data-scroller]")?.focus({ preventScroll: true });
  }
  // An agent's move changes what the first button and Ctrl/Cmd-Enter do.
  const [settled] = useSettled(status, true);
  function sendBy(route: AnswerRoute): void {
    if (sending.pending) return;
    if (route === "reject") onReject();
    else if (route === "unblock" && !settled) toast(`${issue.id} has only just been blocked. Look, then send again.`);
    else void sending.attempt(deliver(route));
  }
  const submit = () => sendBy(routes[0]?.[0] ?? "description");
  const open = questions.length > 0 || hasNote;
  useShortcuts("Inbox", open && !inReview ? [{ keys: ["r"], label: "Reply to the agent", run: focusBox }] : []);

  if (!open && !sending.pending && !sending.saved && !sending.error) return null;
  return (
    <div ref={container} className="flex flex-col gap-3">
      {sending.saved && <Nudge issue={issue} />}
      {open && (
        <Section title={asks.length > 0 ? "Waiting for your answer" : "Tell the agent"}>
          <div className="flex flex-col gap-3">
            {questions.map((question, index) => (
              <div key={question} className="flex flex-col gap-1.5">
                {asks[index] ? (
                  <QuestionLine project={issue.project} ask={asks[index]} />
                ) : (
                  <p className="font-medium text-muted text-xs">No longer asked. Send your answer, or clear its box.</p>
                )}
                <Markdown text={question} project={issue.project} />
                <LostAnswer draft={answerDraft(issue, question)} answer={asks[index]?.lostAnswer} />
                <DraftBox
                  name={answerDraft(issue, question)}
                  label="Your answer"
                  onSubmit={submit}
                  onFocus={() => setFocused([question])}
                  onBlur={() => setFocused([])}
                />
              </div>
            ))}
            {hasNote && (
              <div data-quotes={inReview ? undefined : ""}>
                <DraftBox name={note} label="A note to the agent" onSubmit={submit} />
              </div>
            )}
            <div className="flex flex-wrap gap-2">
              {routes.map(([route, label], index) => (
                <Button
                  key={route}
                  once
                  variant={index === 0 && !inReview ? "primary" : "secondary"}
                  onClick={() => sendBy(route)}
                >
                  {label}
                </Button>
              ))}
            </div>
          </div>
        </Section>
      )}
      <Failure error={sending.error} />
    </div>
  );
}
