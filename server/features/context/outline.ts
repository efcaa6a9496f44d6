import { Lexer, type MarkedToken, type Token, Tokenizer, type Tokens } from "marked";
import { MAX_PARSED_CHARACTERS } from "./limits.ts";

export interface Heading {
  text: string;
  depth: number;
  line: number;
  parent: Heading | null;
}

/** A paragraph, the text of a list item, or a table row. Code blocks and HTML are never passages. */
export interface Passage {
  text: string;
  line: number;
  heading: Heading | null;
  /** What introduces it: the list item above it, the paragraph before its list, or its table's header. */
  introducedBy: Passage | null;
}

export interface Outline {
  headings: Heading[];
  passages: Passage[];
  /** Code blocks, which no check reads. */
  codeBlocks: Passage[];
  /** The lines of block-level HTML comments, which agents are not given. */
  commentLines: Set<number>;
  /** Link definitions, which the passages refer to. */
  links: Lexer["tokens"]["links"];
}

/** Whether it only announces what follows. */
export const isLabel = ({ text }: Passage) => /:[*_ ]{0,3}$/.test(text);

export const countBreaks = (text: string) => text.split("\n").length - 1;

/** marked's `Token` also admits extensions' tokens, of which there are none here. */
export const asMarkedTokens = (tokens: Token[]) => tokens as MarkedToken[];

const SAMPLE_LANGUAGE = /^(markdown|mdx?|te?xt|)$/i;

function lastBlock(tokens: Token[]): MarkedToken | undefined {
  const last = asMarkedTokens(tokens).findLast(({ type }) => type !== "space");
  return last?.type === "list" ? lastBlock(last.items.at(-1)?.tokens ?? []) : last;
}

/** A sample of Markdown often holds code blocks, whose fences would end it early and make its links look real. */
class SampleTokenizer extends Tokenizer {
  override fences(source: string): Tokens.Code | undefined {
    const block = super.fences(source);
    if (!block || !SAMPLE_LANGUAGE.test(block.lang ?? "")) return block;
    const opening = block.raw.slice(0, block.raw.indexOf("\n") + 1);
    const inner = lastBlock(new Lexer().blockTokens(block.raw.slice(opening.length), []));
    if (!opening || inner?.type !== "code" || !inner.lang) return block;
    // The closing fence was that of a block inside, so the sample goes on.
    const rest = this.fences(opening + source.slice(block.raw.length));
    return rest && { ...block, raw: block.raw + rest.raw.slice(opening.length), text: `${block.text}\n${rest.text}` };
  }
}

/** Lexes blocks only: inline lexing costs far more, and few passages need it. */
export function outlineOf(body: string, firstLine: number): Outline {
  const lexer = new Lexer({ gfm: true, tokenizer: new SampleTokenizer() });
  const outline: Outline = {
    headings: [],
    passages: [],
    codeBlocks: [],
    commentLines: new Set(),
    links: lexer.tokens.links,
  };
  let heading: Heading | null = null;

  function addPassage(text: string, line: number, introducedBy: Passage | null): Passage {
    const passage = { text, line, heading, introducedBy };
    outline.passages.push(passage);
    return passage;
  }

  // Nested tokens lose their indentation but keep their line breaks, so counting those finds every line.
  function visit(tokens: Token[], start: number, introducedBy: Passage | null, nested: boolean): void {
    let line = start;
    let previous = introducedBy;
    for (const token of asMarkedTokens(tokens)) {
      if (token.type === "heading" && !nested) {
        let parent = heading;
        while (parent && parent.depth >= token.depth) parent = parent.parent;
        heading = { text: token.text, depth: token.depth, line, parent };
        outline.headings.push(heading);
        previous = null;
      } else if (token.type === "paragraph" || token.type === "text") {
        previous = addPassage(token.text, line, introducedBy);
      } else if (token.type === "code") {
        outline.codeBlocks.push({ text: token.text, line, heading, introducedBy: previous });
      } else if (token.type === "blockquote") {
        visit(token.tokens, line, previous, true);
      } else if (token.type === "list") {
        let itemLine = line;
        for (const item of token.items) {
          visit(item.tokens, itemLine, previous, true);
          itemLine += countBreaks(item.raw);
        }
      } else if (token.type === "table") {
        const [header = "", ...rows] = [token.header, ...token.rows].map((row) =>
          row.map(({ text }) => text).join(" | "),
        );
        for (const [row, text] of rows.entries())
          addPassage(text, line + row + 2, { text: header, line, heading, introducedBy: previous });
      } else if (token.type === "html" && !nested && /^\s*<!--[\s\S]*-->\s*$/.test(token.raw)) {
        for (let row = countBreaks(token.raw.trimEnd()); row >= 0; row--) outline.commentLines.add(line + row);
      }
      line += countBreaks(token.raw);
    }
  }

  try {
    visit(lexer.blockTokens(body.slice(0, MAX_PARSED_CHARACTERS), []), firstLine, null, false);
  } catch {
    // Thousands of nested quotes overflow the lexer's stack. Such a file is still listed and measured.
  }
  return outline;
}
