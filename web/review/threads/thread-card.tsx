import { useRef, useState } from "react";
import { flushSync } from "react-dom";
import { placeName, type Thread, type ThreadMessage } from "#shared/threads.ts";
import { useDraft } from "#web/editing/drafts.ts";
import { resolveThread } from "#web/editing/follow-ups.ts";
import { Author } from "#web/issue/badges.tsx";
import { againDraft } from "#web/live/draft-names.ts";
import { Markdown } from "#web/markdown/markdown.tsx";
import { useScreen } from "#web/review/screen-state.ts";
import { Button } from "#web/ui/button.tsx";
import { Failure } from "#web/ui/notice.tsx";
import { Ago } from "#web/ui/time.tsx";
import { useWrite } from "#web/ui/use-write.ts";
import { Marks } from "./marks.tsx";
import type { MarkedThread, Note } from "./notes.ts";
import { CARD, Quote, RemarkBox } from "./remark-box.tsx";

/** What a thread is sent again with, for the user to add to. A rejection should make sense by itself. */
export const stillOpen = ({ messages }: Thread) => `Still open: ${messages[0]?.text}\n`;

const DEEDS: Partial<Record<ThreadMessage["kind"], string>> = {
  again: "sent it again",
  resolved: "resolved it",
  reopened: "reopened it",
};

function Message({ project, message }: { project: string; message: ThreadMessage }) {
  return (
    <li className="not-first:border-t not-first:pt-1.5">
      <p className="flex flex-wrap items-center gap-x-2 text-muted text-xs">
        <Author project={project} event={message} />
        {DEEDS[message.kind]}
        <Ago time={message.time} />
      </p>
      {message.text && <Markdown text={message.text} project={project} />}
    </li>
  );
}

export function ThreadCard({ note: { id, anchor, under }, thread }: { note: Note; thread: MarkedThread }) {
  const { issue, inReview } = useScreen();
  const { number, resolved, messages } = thread;
  const card = useRef<HTMLElement>(null);
  const again = useDraft(againDraft(issue, number));
  const [isTyping, setTyping] = useState(false);
  const [isUnfolded, setUnfolded] = useState(false);
  const write = useWrite(issue.id);
  const hasBox = isTyping || again.text !== "";

  function sendAgain(): void {
    flushSync(() => again.set(stillOpen(thread)));
    const box = card.current?.querySelector("textarea");
    box?.focus();
    box?.setSelectionRange(box.value.length, box.value.length);
  }

  function resolve(): void {
    card.current?.focus({ preventScroll: true });
    if (!write.pending) void write.attempt(resolveThread(issue, { number, resolved: !resolved }));
  }

  return (
    <section ref={card} aria-label={`Thread ${number}`} data-note={id} tabIndex={-1} className={CARD}>
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1 text-xs">
        <strong className="font-semibold">#{number}</strong>
        <span className="font-mono text-muted">{placeName(under ?? anchor)}</span>
        <Marks thread={thread} />
        <span className="-mr-1.5 ml-auto flex">
          {resolved && (
            <Button variant="quiet" aria-expanded={isUnfolded} onClick={() => setUnfolded(!isUnfolded)}>
              Show
            </Button>
          )}
          {!hasBox && (
            <Button variant="quiet" once onClick={resolve}>
              {resolved ? "Reopen" : "Resolve"}
            </Button>
          )}
          {inReview && !resolved && !hasBox && (
            <Button variant="quiet" onClick={sendAgain}>
              Send again
            </Button>
          )}
        </span>
      </div>
      {(!resolved || isUnfolded) && (
        <>
          {thread.anchor.from > 0 && !anchor.from && (
            <p className="text-muted text-xs">The file has no line {thread.anchor.from}.</p>
          )}
          <Quote then={thread.anchor} now={under} />
          <ol className="mt-1 flex flex-col gap-1.5">
            {messages.map((message, index) => (
              <Message key={index} project={issue.project} message={message} />
            ))}
          </ol>
        </>
      )}
      {hasBox && (
        <RemarkBox
          draft={againDraft(issue, number)}
          label="Send again with"
          anchor={under ?? anchor}
          onFocus={() => setTyping(true)}
          onClose={() => setTyping(false)}
        />
      )}
      <Failure error={write.error} className="mt-1.5" />
    </section>
  );
}
