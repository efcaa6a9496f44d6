import type { Commit } from "#shared/review.ts";
import { Markdown } from "#web/markdown/markdown.tsx";
import { Section } from "#web/ui/layout.tsx";

const MOST_SHOWN = 20;
/** Lines such as `Co-Authored-By: …`, which say nothing of the work. */
const TRAILER = /^(?:[a-z]+(?:-[a-z]+)+: .*|\W{0,4}Generated with .*)$/gim;

/** The agent's own account, where it wrote that into its commits. */
export function CommitMessages({ project, commits }: { project: string; commits: Commit[] }) {
  const told = commits
    .map((commit) => ({ ...commit, body: commit.body.replace(TRAILER, "").trim() }))
    .filter(({ body }) => body);
  if (told.length === 0) return null;
  return (
    <Section title="Commit messages" aside={told.length > MOST_SHOWN && `The latest ${MOST_SHOWN} of ${told.length}`}>
      <ul className="flex flex-col gap-3">
        {told.slice(-MOST_SHOWN).map(({ sha, subject, body }) => (
          <li key={sha}>
            <p className="font-medium">{subject}</p>
            <Markdown text={body} project={project} breaks={false} />
          </li>
        ))}
      </ul>
    </Section>
  );
}
