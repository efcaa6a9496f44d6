export class QueryError extends Error {}

export interface Token {
  kind: "symbol" | "quoted" | "sort" | "literal" | "word" | "end";
  text: string;
  column: number;
}

const MAX_QUERY_LENGTH = 4_000;

const PATTERNS: Array<[Token["kind"], RegExp]> = [
  ["quoted", /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/sy],
  ["sort", /sort:-?\w*/iy],
  // Numbers, dates, offsets such as -7d, and @me.
  ["literal", /[+-]?\d[\w-]*|@\w+/y],
  ["word", /[a-z_][\w-]*(?:\.[a-z_]\w*)*/iy],
  ["symbol", /&&|\|\||!=|!~|<=|>=|[=:~<>!(),-]/y],
];

const ESCAPES: Record<string, string> = { n: "\n", t: "\t" };
const unquote = (text: string) => text.slice(1, -1).replace(/\\(.)/gs, (_, char: string) => ESCAPES[char] ?? char);

export function checkLength(text: string): void {
  if (text.length > MAX_QUERY_LENGTH) throw new QueryError(`the query is over ${MAX_QUERY_LENGTH} characters long`);
}

function tokenAt(source: string, index: number): Token {
  for (const [kind, pattern] of PATTERNS) {
    pattern.lastIndex = index;
    const text = pattern.exec(source)?.[0];
    if (text) return { kind, text, column: index + 1 };
  }
  const char = source.charAt(index);
  const problem = `"'`.includes(char) ? "unclosed quote" : `unexpected character '${char}' (put such text in quotes)`;
  throw new QueryError(`parse error at column ${index + 1}: ${problem}`);
}

export function tokenize(source: string): Token[] {
  checkLength(source);
  const tokens: Token[] = [];
  for (let index = 0; index < source.length;) {
    if (/\s/.test(source.charAt(index))) {
      index++;
      continue;
    }
    const token = tokenAt(source, index);
    index += token.text.length;
    tokens.push(token.kind === "quoted" ? { ...token, text: unquote(token.text) } : token);
  }
  return tokens;
}
