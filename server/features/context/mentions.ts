import type { Token } from "marked";
import { lexInline } from "#shared/literal-marks.ts";
import { asMarkedTokens, countBreaks, type Outline, type Passage } from "./outline.ts";

/** Something in a file's prose that may name another file. */
export interface Mention {
  form: "import" | "link" | "path";
  written: string;
  line: number;
  passage: Passage;
  /** Where it starts in the passage's text. */
  offset: number;
}

const MAY_MENTION = /[@/\]]|\.md/i;
/** The inline lexer is quadratic on some text, so it is given a long passage line by line. */
const LONGEST_PIECE = 4000;
const IMPORT = /(?<=^|\s)@((?:\\ |[^\s\\])+)/g;
const BARE_PATH = /(?<=^|[\s(])(?:\.{0,2}\/)?(?:[\w.-]+\/)+[\w.-]+\.[a-z]\w*(?=$|[\s),;:]|\.(?:\s|$))/gi;

function mentionsIn(passage: Passage, links: Outline["links"]): Mention[] {
  const mentions: Mention[] = [];
  let cursor = 0;
  let counted = { offset: 0, line: passage.line };

  function add(form: Mention["form"], written: string, offset: number): void {
    counted = { offset, line: counted.line + countBreaks(passage.text.slice(counted.offset, offset)) };
    mentions.push({ form, written, passage, ...counted });
  }

  function visit(tokens: Token[]): void {
    for (const token of asMarkedTokens(tokens)) {
      if (token.type === "strong" || token.type === "em") {
        visit(token.tokens);
        continue;
      }
      const start = Math.max(cursor, passage.text.indexOf(token.raw, cursor));
      cursor = start + token.raw.length;
      if (token.type === "link" || token.type === "image") add("link", token.href, start);
      else if (token.type === "codespan") add("path", token.text, start);
      else if (token.type === "text") {
        const words = [...token.raw.matchAll(IMPORT), ...token.raw.matchAll(BARE_PATH)].sort(
          (a, b) => a.index - b.index,
        );
        for (const { 0: word, 1: imported, index } of words) {
          if (imported) add("import", imported.replace(/[.,;:!?)"']+$/, "").replaceAll("\\ ", " "), start + index);
          else add("path", word, start + index);
        }
      }
    }
  }

  const pieces = passage.text.length > LONGEST_PIECE ? passage.text.split("\n") : [passage.text];
  for (const piece of pieces) visit(lexInline(piece.slice(0, LONGEST_PIECE), links));
  return mentions;
}

export function mentionsOf({ passages, links }: Outline): Mention[] {
  return passages.filter(({ text }) => MAY_MENTION.test(text)).flatMap((passage) => mentionsIn(passage, links));
}
