import { IssueLink } from "#web/issue/open-issue.tsx";
import { useRow } from "#web/live/hooks.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";
import { Highlighted } from "#web/ui/words.tsx";

const NO_WORDS: string[] = [];

/** A line as it was typed, with what stands in backticks set as code. Cut text would not survive as Markdown. */
export function Line({ text, words = NO_WORDS }: { text: string; words?: string[] }) {
  return text.split(/`([^`\n]+)`/).map((part, index) => {
    const content = <Highlighted key={index} text={part} words={words} />;
    return index % 2 === 1 ? (
      <code key={index} className="font-mono text-xs">
        {content}
      </code>
    ) : (
      content
    );
  });
}

/** An issue's title, leading to it; its id once it is deleted. */
export function IssueTitle({ issue, words = NO_WORDS }: { issue: IssueRef; words?: string[] }) {
  const title = useRow(issue)?.title;
  if (!issue.id) return "a work session";
  return (
    <IssueLink
      issue={issue}
      title={issue.id}
      className="text-ink underline decoration-ink/15 underline-offset-3 hover:decoration-ink"
    >
      {title === undefined ? (
        <s className="font-mono text-xs">{issue.id}</s>
      ) : (
        <Highlighted text={title} words={words} />
      )}
    </IssueLink>
  );
}
