import { Markdown } from "#web/issue/markdown/markdown.tsx";
import { type IssueRef, keyOf } from "#web/live/request.ts";
import { Section } from "#web/ui/layout.tsx";
import { useStored, writeStored } from "#web/ui/stored.ts";
import { criteriaIn } from "./criteria-items.ts";
import type { OnQuote } from "./diff/selection.ts";

const ticksName = (issue: IssueRef) => `ticks:${keyOf(issue)}`;
export const forgetTicks = (issue: IssueRef) => writeStored(ticksName(issue), "");

/** The ticks are the reviewer's own: they stay in this browser until the verdict, and an agent's `[x]` is not one. */
export function Criteria({ issue, text, onQuote }: { issue: IssueRef; text: string; onQuote: OnQuote }) {
  const [stored, store] = useStored(ticksName(issue));
  const ticked = stored.split("\0");
  const parts = criteriaIn(text);
  const criteria = parts.filter((part) => part.criterion).map((part) => part.text);
  const unmet = criteria.filter((criterion) => !ticked.includes(criterion));
  const toggle = (criterion: string) =>
    store(criteria.filter((other) => (other === criterion) !== ticked.includes(other)).join("\0"));

  const aside = criteria.length > 0 && (
    <>
      {criteria.length - unmet.length} of {criteria.length} ticked
      {unmet.length > 0 && unmet.length < criteria.length && (
        <button type="button" className="link ml-auto" onClick={() => onQuote(["Not met:", ...unmet].join("\n- "))}>
          Quote the unticked
        </button>
      )}
    </>
  );
  return (
    <Section title="Acceptance criteria" aside={parts.length > 0 ? aside : "None were set."}>
      {parts.map((part, index) =>
        part.criterion ? (
          <label key={index} className="-mx-1.5 flex cursor-pointer gap-2 rounded-md px-1.5 py-0.5 hover:bg-subtle">
            <input
              type="checkbox"
              className="mt-1 size-3.5 shrink-0"
              checked={ticked.includes(part.text)}
              onChange={() => toggle(part.text)}
            />
            <Markdown text={part.text} project={issue.project} />
          </label>
        ) : (
          <Markdown key={index} text={part.text} project={issue.project} className="my-1" />
        ),
      )}
    </Section>
  );
}
