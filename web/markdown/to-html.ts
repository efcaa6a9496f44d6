import { Marked, type TokenizerAndRendererExtension } from "marked";
import { literalMarks } from "#shared/literal-marks.ts";

const escapeHtml = (text: string) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

const WEB_ADDRESS = /^(https?:|mailto:)/i;
const ISSUE_ID = /(?<![\w/-])td-[0-9a-f]{6,8}(?![\w-])/i;

const issueAnchor = (id: string, html = id) => `<a data-issue="${id.toLowerCase()}">${html}</a>`;
const isIssueId = (text: string) => ISSUE_ID.exec(text)?.[0] === text;

const issueIds: TokenizerAndRendererExtension = {
  name: "issue",
  level: "inline",
  start: (source) => ISSUE_ID.exec(source)?.index,
  tokenizer(source) {
    const id = ISSUE_ID.exec(source.slice(0, 12));
    return id?.index === 0 && !this.lexer.state.inLink ? { type: "issue", raw: id[0] } : undefined;
  },
  renderer: ({ raw }) => issueAnchor(raw),
};

/** Other targets, such as paths, mean nothing to a browser; the view may give them a meaning. */
function anchor(target: string, html: string): string {
  const address = escapeHtml(target);
  return WEB_ADDRESS.test(target)
    ? `<a href="${address}" title="${address}" target="_blank" rel="noreferrer">${html}</a>`
    : `<a data-path="${address}" title="${address}">${html}</a>`;
}

const marked = new Marked(literalMarks, {
  gfm: true,
  extensions: [issueIds],
  // There is no HTML in agents' text, only things like Vec<T> that look like it.
  tokenizer: { html: () => undefined, tag: () => undefined },
  renderer: {
    link({ href, tokens }) {
      return anchor(href, this.parser.parseInline(tokens));
    },
    // Fetching an image would tell its host whatever an agent put in the address.
    image: ({ href, text }) => anchor(href, escapeHtml(`Image: ${text || href}`)),
    // "[TODO]: later" is a link definition, which Markdown would hide.
    def: ({ raw }) => `<p>${escapeHtml(raw)}</p>`,
    codespan: ({ text }) => (isIssueId(text) ? issueAnchor(text, `<code>${text}</code>`) : false),
    checkbox: ({ checked }) =>
      `<input type="checkbox" disabled ${checked ? 'checked aria-label="Done"' : 'aria-label="Not done"'}> `,
  },
});

const MAX_LENGTH = 200_000;
const MAX_NESTING = /^(?:[ \t]*(?:>|[-+*] |\d+[.)] )){21}|^[ \t]{200}[-+*\d]/m;
const MAX_INLINE_WORK = 20_000_000;

/** From each mark, the parser may look through the rest of the paragraph. */
function inlineWork(text: string): number {
  const prose = text.replace(/^```[^`\n]*\n[^`]*^```$/gm, "");
  return prose
    .split(/\n(?:[ \t]*\n|(?=[-*+] |#+ |\|))/)
    .reduce((work, block) => work + block.length * (block.match(/[*_~`[\]<\\&@:!\n]|td-/gi)?.length ?? 0), 0);
}

/** Undefined for text so large or deep that parsing it could freeze the tab. `breaks` keeps single line ends. */
export function toHtml(text: string, breaks: boolean): string | undefined {
  if (text.length > MAX_LENGTH || MAX_NESTING.test(text) || inlineWork(text) > MAX_INLINE_WORK) return undefined;
  try {
    return marked.parse(text, { async: false, breaks });
  } catch {
    // Nesting of a kind not caught above overflows the stack.
    return undefined;
  }
}
