import { Scissors } from "lucide-react";
import { useCallback, useMemo } from "react";
import type { ContextFile, ContextText } from "#shared/context.ts";
import { Markdown } from "#web/markdown/markdown.tsx";
import { escapeRegExp } from "#web/ui/words.tsx";
import { fileHref } from "./links.tsx";

export function Cut() {
  return (
    <p className="my-2 flex items-center gap-2 border-danger border-t border-dashed pt-1 font-medium text-danger text-xs">
      <Scissors /> Loading stops here. Agents do not see what follows.
    </p>
  );
}

/** Makes Markdown links of the imports and paths that lead to listed files. */
function linkedLines({ text, links }: ContextText): string[] {
  const lines = text.split("\n");
  for (const { line, written } of links.filter(({ isLink }) => !isLink)) {
    const mention = new RegExp(`(?<=^|[\\s*|]|(?<!\\])\\()(\`?)${escapeRegExp(written)}\\1(?![\\w/\\]\`])`);
    lines[line - 1] = lines[line - 1]?.replace(mention, (shown) => `[${shown}](<${written}>)`) ?? "";
  }
  return lines;
}

export function Rendered({ project, file, content }: { project: string; file: ContextFile; content: ContextText }) {
  const { path, cutAt } = file;
  const lines = useMemo(() => linkedLines(content), [content]);
  const resolvePath = useCallback(
    (written: string) => {
      const target = written.startsWith("#") ? path : content.links.find((link) => link.written === written)?.path;
      return target && fileHref({ project, path: target, heading: written.split("#")[1] });
    },
    [project, path, content],
  );
  const between = (from: number, to: number | null) => lines.slice(from - 1, to ? to - 1 : undefined).join("\n");
  const frontMatter = between(1, content.bodyLine).replace(/^\s*---\s*|\s*---\s*$/g, "");
  const markdown = { project, breaks: false, resolvePath };
  return (
    <>
      {frontMatter && <pre className="mb-3 whitespace-pre-wrap border-l-2 pl-3 text-muted text-xs">{frontMatter}</pre>}
      {content.text.trim() === "" && <p className="text-muted">This file is empty.</p>}
      <Markdown text={between(content.bodyLine, cutAt)} {...markdown} />
      {cutAt && (
        <>
          <Cut />
          <Markdown text={between(cutAt, null)} className="text-muted" {...markdown} />
        </>
      )}
    </>
  );
}
