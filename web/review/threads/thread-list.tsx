import type { ReactNode } from "react";
import { cut } from "#shared/text.ts";
import { type Anchor, openThreads, placeName } from "#shared/threads.ts";
import { useDraft, writeDraft } from "#web/editing/drafts.ts";
import { draftAt, useDraftAnchors, useSentAgain } from "#web/editing/remarks.ts";
import { againDraft } from "#web/live/draft-names.ts";
import { Inline } from "#web/markdown/inline.tsx";
import { useScreen } from "#web/review/screen-state.ts";
import { Section } from "#web/ui/layout.tsx";
import { Marks } from "./marks.tsx";
import { isUntouched, type MarkedThread, threadId } from "./notes.ts";
import { stillOpen } from "./thread-card.tsx";

interface RowProps {
  note: string;
  number?: number;
  anchor: Anchor;
  text: string;
  children: ReactNode;
}

function Row({ note, number, anchor, text, children }: RowProps) {
  const { store } = useScreen();
  return (
    <li>
      <button
        type="button"
        title={placeName(anchor)}
        className="w-full rounded-md px-1.5 py-1 text-left hover:bg-hover"
        onClick={() => store.setState({ wanted: { note } })}
      >
        <span className="flex flex-wrap items-center gap-x-1.5 gap-y-0.5 text-xs">
          {number !== undefined && <strong className="font-semibold">#{number}</strong>}
          <span className="mr-auto font-mono text-muted">
            {placeName({ ...anchor, path: anchor.path.replace(/.*\//, "") })}
          </span>
          <span className="flex flex-wrap gap-1">{children}</span>
        </span>
        <span className="line-clamp-1">
          <Inline text={cut(text.replace(/^`{3,}\w*$/gm, ""), 200)} />
        </span>
      </button>
    </li>
  );
}

function DraftRow({ anchor }: { anchor: Anchor }) {
  const name = draftAt(useScreen().issue, anchor);
  return (
    <Row note={name} anchor={anchor} text={useDraft(name).text}>
      <span className="chip">Draft</span>
    </Row>
  );
}

/** Every remark with what became of it, wherever in the code it stands. */
export function ThreadList({ threads }: { threads: MarkedThread[] }) {
  const { issue, inReview } = useScreen();
  const drafts = useDraftAnchors(issue);
  const sentAgain = useSentAgain(issue);
  if (threads.length + drafts.length === 0) return null;

  const untouched = threads.filter((thread) => isUntouched(thread) && !sentAgain.includes(thread.number));
  function sendAgain(): void {
    for (const thread of untouched) writeDraft(againDraft(issue, thread.number), stillOpen(thread));
  }
  const aside = threads.length > 0 && (
    <>
      {openThreads(threads).length} of {threads.length} open
      {inReview && untouched.length > 0 && (
        <button type="button" className="link ml-auto" onClick={sendAgain}>
          Send the untouched again
        </button>
      )}
    </>
  );
  return (
    <Section title="Remarks" aside={aside}>
      <ul className="-mx-1.5">
        {threads.map((thread) => (
          <Row
            key={thread.number}
            note={threadId(thread)}
            number={thread.number}
            anchor={thread.now ?? thread.anchor}
            text={thread.messages[0]?.text ?? ""}
          >
            <Marks thread={thread} isSentAgain={sentAgain.includes(thread.number)} />
          </Row>
        ))}
        {drafts.map((anchor) => (
          <DraftRow key={draftAt(issue, anchor)} anchor={anchor} />
        ))}
      </ul>
    </Section>
  );
}
