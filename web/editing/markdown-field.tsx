import { Eye } from "lucide-react";
import { type ComponentProps, useState } from "react";
import { Markdown } from "#web/markdown/markdown.tsx";
import { IconButton } from "#web/ui/button.tsx";
import { TextArea } from "#web/ui/text-area.tsx";

type MarkdownFieldProps = ComponentProps<typeof TextArea> & { project: string };

/** A text box for Markdown. Its preview opens below it and follows the typing. */
export function MarkdownField({ project, ...field }: MarkdownFieldProps) {
  const [previewing, setPreviewing] = useState(false);
  return (
    <div className="relative">
      <TextArea {...field} className="min-h-16 pr-12 leading-6" />
      <IconButton
        icon={Eye}
        label={`Preview the ${field.label.toLowerCase()}`}
        aria-pressed={previewing}
        className="absolute top-1 right-3"
        onClick={() => setPreviewing(!previewing)}
      />
      {previewing && (
        <section aria-label="Preview" className="mt-2 rounded-md bg-subtle p-3">
          {field.value.trim() ? (
            <Markdown text={field.value} project={project} />
          ) : (
            <p className="text-muted">Nothing to preview.</p>
          )}
        </section>
      )}
    </div>
  );
}
