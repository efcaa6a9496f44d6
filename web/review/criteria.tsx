import type { Detail } from "#shared/api.ts";
import { useTicks } from "#web/editing/ticks.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { Markdown } from "#web/markdown/markdown.tsx";
import { Section } from "#web/ui/layout.tsx";
import { criteriaIn } from "./criteria-items.ts";
import type { OnQuote } from "./screen-state.ts";

interface CriteriaProps {
  issue: IssueRef;
  detail: Detail;
  onQuote: OnQuote;
}

/** The ticks are the reviewer's own, and an agent's `[x]` is not one. */
export function Criteria({ issue, detail, onQuote }: CriteriaProps) {
  const [ticked, tick] = useTicks(issue, detail.events);
  const parts = criteriaIn(detail.issue.acceptance);
  const criteria = parts.filter((part) => part.criterion).map((part) => part.text);
  const unmet = criteria.filter((criterion) => !ticked.includes(criterion));
  const toggle = (criterion: string) =>
    tick(criteria.filter((other) => (other === criterion) !== ticked.includes(other)));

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
  if (parts.length === 0) return null;
  return (
    <Section title="Acceptance criteria" aside={aside}>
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
