import clsx from "clsx";
import DOMPurify from "dompurify";
import { createContext, type MouseEvent, memo, use, useLayoutEffect, useMemo, useRef } from "react";
import { navigate } from "wouter/use-browser-location";
import { withLineEnds } from "#shared/line-ends.ts";
import { issueHref } from "#web/live/issue-href.ts";
import { followOnClick } from "#web/ui/links.ts";
import { highlightCode } from "./highlight.ts";
import { toHtml } from "./to-html.ts";

/** Inside this, Markdown is shown as it was typed. */
export const ShowSource = createContext(false);

interface MarkdownProps {
  text: string;
  /** Whose issues the td ids in the text lead to. */
  project: string;
  /** False for files, whose lines are wrapped by hand. */
  breaks?: boolean;
  /** Gives a link that is no web address, such as a relative path, an address in the dashboard. */
  resolvePath?: (path: string) => string | undefined;
  className?: string;
}

export const Markdown = memo(function Markdown({
  text,
  project,
  breaks = true,
  resolvePath,
  className,
}: MarkdownProps) {
  const showSource = use(ShowSource);
  const html = useMemo(
    () => (showSource ? undefined : toHtml(breaks ? withLineEnds(text) : text, breaks)),
    [text, breaks, showSource],
  );
  const container = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    if (html === undefined || !container.current) return;
    const content = DOMPurify.sanitize(html, { RETURN_DOM_FRAGMENT: true, ADD_ATTR: ["target"], FORBID_TAGS: ["img"] });
    if (!content) return;
    for (const link of content.querySelectorAll("a")) {
      const { issue, path } = link.dataset;
      const href = issue ? issueHref({ project, id: issue }) : path && resolvePath?.(path);
      if (href) link.href = href;
      else if (path !== undefined) link.replaceWith(...link.childNodes, path === link.textContent ? "" : ` (${path})`);
    }
    highlightCode(content.querySelectorAll("pre > code[class]"));
    container.current.replaceChildren(content);
  }, [html, project, resolvePath]);

  const follow = (event: MouseEvent) => {
    const id = event.target instanceof Element && event.target.closest("a")?.dataset.issue;
    if (id) followOnClick(event, () => navigate(issueHref({ project, id })));
  };

  if (html === undefined) {
    return <pre className={clsx("whitespace-pre-wrap font-mono text-xs leading-5", className)}>{text}</pre>;
  }
  // biome-ignore lint/a11y: the click comes from the links inside, which the keyboard reaches
  return <div ref={container} onClick={follow} className={clsx("prose", className)} />;
});
