import clsx from "clsx";
import { ClipboardCopy } from "lucide-react";
import type { ContextReport, Suggestion } from "#shared/context.ts";
import { Button } from "#web/ui/button.tsx";
import { copyText } from "#web/ui/copy.tsx";
import { Ago } from "#web/ui/time.tsx";
import { FileRow } from "./links.tsx";
import { Part } from "./part.tsx";
import { Rows } from "./rows.tsx";

const SUGGESTIONS: Record<Suggestion, { name: string; colour: string }> = {
  delete: { name: "Delete", colour: "text-danger" },
  update: { name: "Update", colour: "text-warning" },
  move: { name: "Move to repository", colour: "text-accent" },
  keep: { name: "Keep", colour: "text-success" },
};

export function MemoryReview({ project, report }: { project: string; report: ContextReport }) {
  const { memories, memoryFolder, cleanupPrompt } = report;
  const copy = cleanupPrompt && (
    <Button
      icon={ClipboardCopy}
      className="ml-auto text-ink"
      onClick={() => copyText(cleanupPrompt, "the clean-up prompt")}
    >
      Copy clean-up prompt
    </Button>
  );
  return (
    <Part project={project} title="Memory review" aside={memories.length > 0 && <>Suggestions only {copy}</>}>
      {memories.length === 0 && (
        <p className="text-muted">
          No memories in <span className="font-mono text-xs">{memoryFolder}</span>.
        </p>
      )}
      <Rows items={memories}>
        {({ path, line, title, modified, evidence, suggestion }) => (
          <FileRow key={`${path} ${line}`} place={{ project, path, line: line > 1 ? line : undefined }}>
            <span className="min-w-0 grow">
              <span className="block">{title}</span>
              <span className="block text-muted text-xs">
                <Ago time={modified} /> · {evidence.join(" · ") || "Nothing found against it"}
              </span>
            </span>
            <span className={clsx("chip", SUGGESTIONS[suggestion].colour)}>{SUGGESTIONS[suggestion].name}</span>
          </FileRow>
        )}
      </Rows>
    </Part>
  );
}
