import { Replace, Trash2 } from "lucide-react";
import { useEffect, useRef } from "react";
import { flushSync } from "react-dom";
import { type Anchor, placeName } from "#shared/threads.ts";
import { readDraft, useDraft, writeDraft } from "#web/editing/drafts.ts";
import { draftAt } from "#web/editing/remarks.ts";
import { readLines } from "#web/issue/code-queries.ts";
import type { DraftName } from "#web/live/draft-names.ts";
import { fenced } from "#web/review/diff/quote.ts";
import { leaveBox, useScreen } from "#web/review/screen-state.ts";
import { Button, IconButton } from "#web/ui/button.tsx";
import { chordOf } from "#web/ui/shortcuts.ts";
import { TextArea } from "#web/ui/text-area.tsx";
import { toast } from "#web/ui/toast.tsx";
import type { Note } from "./notes.ts";

export const CARD = "rounded-lg border bg-raised px-3 py-2 outline-offset-0";

/** The lines that a remark was made on, for where they are not right above it. */
export function Quote({ then: { quote }, now }: { then: Anchor; now?: Anchor }) {
  if (quote.length === 0 || String(quote) === String(now?.quote)) return null;
  return (
    <div className="my-1 flex gap-2 text-muted text-xs">
      <span className="shrink-0">Made on</span>
      <pre className="min-w-0 whitespace-pre-wrap border-l-2 pl-2 font-mono">{quote.join("\n")}</pre>
    </div>
  );
}

interface RemarkBoxProps {
  draft: DraftName;
  label: string;
  /** The lines that a suggestion would replace. */
  anchor: Anchor;
  onFocus?: () => void;
  /** It was left, or deleted, with nothing in it. */
  onClose: () => void;
}

/** Whatever is typed is kept at once, so there is nothing to save. */
export function RemarkBox({ draft, label, anchor, onFocus, onClose }: RemarkBoxProps) {
  const { issue, store, inReview } = useScreen();
  const { text, set } = useDraft(draft);
  const box = useRef<HTMLTextAreaElement>(null);
  // A box that goes while it has the focus gets no blur.
  useEffect(
    () => () => store.setState({ typing: Boolean(document.activeElement?.closest("[data-remark-box]")) }),
    [store],
  );

  function leave(): void {
    leaveBox(box.current);
    store.setState({ cursor: undefined });
    if (readDraft(draft).trim()) return;
    set("");
    onClose();
  }

  function remove(): void {
    set("");
    leave();
    if (text.trim()) toast("The remark is deleted.", { action: { label: "Undo", run: () => writeDraft(draft, text) } });
  }

  async function suggest(): Promise<void> {
    const lines = await readLines(issue, anchor.blob).catch(() => null);
    const block = fenced("suggestion", lines?.slice(anchor.from - 1, anchor.to) ?? anchor.quote);
    const typed = [readDraft(draft).trimEnd(), block].filter(Boolean).join("\n");
    flushSync(() => set(typed));
    const end = typed.lastIndexOf("\n");
    box.current?.focus();
    box.current?.setSelectionRange(end, end);
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys come from the box and the buttons inside
    <div
      data-remark-box
      className="mt-1.5"
      onKeyDown={(event) => {
        if (chordOf(event.nativeEvent) !== "Escape") return;
        event.preventDefault();
        leave();
      }}
    >
      <TextArea
        ref={box}
        label={label}
        placeholder="What must change, or what do you want to know?"
        className="min-h-13"
        value={text}
        onChange={set}
        onSubmit={leave}
        onFocus={() => {
          store.setState({ typing: true });
          onFocus?.();
        }}
        onBlur={() => store.setState({ typing: false })}
      />
      <div className="-mb-1 mt-1 flex items-center text-muted text-xs">
        <span className="grow">
          {inReview ? "Goes out with your verdict." : "Not sent. It waits for your next verdict."}
        </span>
        {anchor.from > 0 && !anchor.removed && anchor.blob && (
          <Button variant="quiet" icon={Replace} onClick={suggest}>
            Suggest code
          </Button>
        )}
        <IconButton icon={Trash2} label="Delete the draft" onClick={remove} />
      </div>
    </div>
  );
}

export function DraftCard({ note: { id, anchor, under } }: { note: Note }) {
  const { issue, store } = useScreen();
  const place = placeName(under ?? anchor);
  return (
    <section aria-label={`Draft on ${place}`} data-note={id} data-draft className={CARD}>
      <p className="flex items-center gap-2 text-muted text-xs">
        <span className="chip">Draft</span>
        <span className="font-mono">{place}</span>
      </p>
      <Quote then={anchor} now={under} />
      <RemarkBox
        draft={draftAt(issue, anchor)}
        label="Remark"
        anchor={under ?? anchor}
        onFocus={() => store.setState({ editing: anchor })}
        onClose={() => store.setState({ editing: undefined })}
      />
    </section>
  );
}
