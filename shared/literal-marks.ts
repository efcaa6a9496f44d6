import {
  Lexer,
  Marked,
  type MarkedExtension,
  type MarkedToken,
  type Token,
  type TokenizerAndRendererExtension,
} from "marked";

/**
 * Agents write paths, globs and arithmetic without backticks, and Markdown would take their characters for markup.
 * Where a mark could be either it stays, since a stray star misleads less than a missing one.
 */

/** Scripts without spaces have emphasis in the middle of a run of letters, so they end a word. */
const WORD = /(?:(?!["',])[!-~\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}])+/gu;
const MARKS = /\*+|_+|~+/g;
/** `__init__`, `__tests__`. */
const DOUBLE_UNDERSCORE_NAME = /__[a-z\d]\w{0,80}?__/gi;

/** `*.ts`, `_build/`, or the two stars that begin a glob, but not `*main.ts*` or `**.env**`. */
function beginsPath(marks: string, after: string): boolean {
  if (marks === "**") return after.startsWith("/") && !/[^/*]\*\*/.test(after);
  if (marks === "*" && /^[./_+-]/.test(after)) return true;
  const closesItself = after.replace(/[)\].;:!?]+$/, "").endsWith(marks);
  return marks.length === 1 && /[/\\]|\w\.\w/.test(after) && !closesItself;
}

/** `src/*`, `test_*`, `*.test.*`, but not the end of `**docs/**`. In the masked text, `\*` reads `++`. */
function endsPath(marks: string, before: string): boolean {
  const openedItself = before.replace(/^[([]+/, "").startsWith(marks);
  return (marks === "*" ? /([/_-]|\+\+|\.\w+\.)$/ : /\/$/).test(before) && !openedItself;
}

/** Bold may touch other text, as in `non-**zero**`, unless it is a power or in a path. */
function isInsideExpression(marks: string, before: string, after: string): boolean {
  if (marks.length === 1 || marks.startsWith("_")) return true;
  return /(?<!\w\*\*)\/$/.test(before) || (/[\p{L}\d_)\]]$/u.test(before) && /^([\p{L}\d_(]|-\d)/u.test(after));
}

/** `before` and `after` are the rest of the marks' word. */
function isLiteral(marks: string, before: string, after: string): boolean {
  if (marks === "~") return true;
  if (/^[*_~([]*$/.test(before)) return beginsPath(marks, after);
  if (/^[*_~)\].;:!?]*$/.test(after)) return endsPath(marks, before);
  return isInsideExpression(marks, before, after);
}

const hidden = (text: string) => "x".repeat(text.length);

function maskWord(word: string): string {
  let masked = word;
  for (const { 0: marks, index } of word.matchAll(MARKS)) {
    const [before, after] = [masked.slice(0, index), masked.slice(index + marks.length)];
    if (isLiteral(marks, before, after)) masked = before + hidden(marks) + after;
  }
  return masked;
}

/** As a tokenizer's answer, false leaves the decision to marked, and undefined finds no markup. */
const unlessMasked = (source: string, masked: string) => (masked.at(-source.length) === source[0] ? false : undefined);

/** Only `\*like this\*`: the first one begins a word. Other backslashes belong to a path, a pattern or a command. */
function isEscape(mark: string, earlier: Token[]): boolean {
  const beginsWord = /(^|[\s("'])$/.test(earlier.at(-1)?.raw.slice(-1) ?? "");
  return (
    /[*_~`#]/.test(mark) && (beginsWord || earlier.some(({ type, raw }) => type === "escape" && raw === `\\${mark}`))
  );
}

const backslashesAndIndexes: TokenizerAndRendererExtension = {
  name: "literal",
  level: "inline",
  tokenizer(source, earlier) {
    const [backslash, mark = ""] = /^\\(?:([!-/:-@[-`{-~])|(?=\n))/.exec(source) ?? [];
    // `handlers[name](request)` is no link.
    const isIndex = /^\[[^[\]]*\]\((?!https?:)/.test(source) && /[\w/\]]/.test(earlier.at(-1)?.raw.at(-1) ?? "");
    const raw = isIndex ? "[" : backslash && !isEscape(mark, earlier) && backslash;
    return raw ? { type: "text", raw, text: raw } : undefined;
  },
};

export const literalMarks: MarkedExtension = {
  // marked looks for the end of emphasis in a masked copy of the text.
  hooks: { emStrongMask: (text) => text.replace(DOUBLE_UNDERSCORE_NAME, hidden).replace(WORD, maskWord) },
  tokenizer: { emStrong: unlessMasked, del: unlessMasked },
  extensions: [backslashesAndIndexes],
};

const { defaults } = new Marked(literalMarks);

/** The tokens of one paragraph. `links` are the definitions that it may refer to. */
export function lexInline(text: string, links: Lexer["tokens"]["links"] = Object.create(null)): MarkedToken[] {
  const lexer = new Lexer(defaults);
  lexer.tokens.links = links;
  return lexer.inlineTokens(text) as MarkedToken[];
}
