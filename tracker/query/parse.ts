import { QueryError, type Token, tokenize } from "./tokens.ts";

const OPERATORS = ["=", "!=", "~", "!~", "<", "<=", ">", ">="] as const;
export type Operator = (typeof OPERATORS)[number];

/** Only a bare value can be `@me` or `EMPTY`. */
export interface Value {
  text: string;
  quoted: boolean;
}

export type Condition =
  | { kind: "and" | "or"; parts: Condition[] }
  | { kind: "not"; part: Condition }
  | { kind: "compare"; field: string; operator: Operator; value: Value }
  | { kind: "call"; name: string; args: Value[] }
  | { kind: "text"; text: string };

export interface Sort {
  field: string;
  descending: boolean;
}

export interface Query {
  condition: Condition;
  sort?: Sort;
}

const SORT_FIELDS = ["priority", "created", "updated", "closed", "id", "title", "status", "points", "sprint"];
const MAX_DEPTH = 12;
const MAX_TERMS = 200;

class Parser {
  private index = 0;
  private terms = 0;

  constructor(
    private readonly tokens: Token[],
    private readonly end: Token,
  ) {}

  all(): Condition {
    if (this.next === this.end) return { kind: "and", parts: [] };
    const condition = this.or(0);
    return this.next === this.end ? condition : this.fail("AND, OR or the end");
  }

  private get next(): Token {
    return this.tokens[this.index] ?? this.end;
  }

  private sees(...texts: string[]): boolean {
    return this.next.kind !== "quoted" && texts.includes(this.next.text.toUpperCase());
  }

  private take(...texts: string[]): boolean {
    const seen = this.sees(...texts);
    if (seen) this.index++;
    return seen;
  }

  private fail(expected: string): never {
    const found = this.next === this.end ? "the end" : `'${this.next.text}'`;
    throw new QueryError(`parse error at column ${this.next.column}: expected ${expected}, found ${found}`);
  }

  private or(depth: number): Condition {
    const first = this.and(depth);
    const parts = [first];
    while (this.take("OR", "||")) parts.push(this.and(depth));
    return parts.length > 1 ? { kind: "or", parts } : first;
  }

  private and(depth: number): Condition {
    const first = this.term(depth);
    const parts = [first];
    while (this.take("AND", "&&") || !(this.next === this.end || this.sees("OR", "||", ")")))
      parts.push(this.term(depth));
    return parts.length > 1 ? { kind: "and", parts } : first;
  }

  private term(depth: number): Condition {
    if (depth > MAX_DEPTH) throw new QueryError(`the query is nested over ${MAX_DEPTH} levels deep`);
    if (this.take("NOT", "!", "-")) return { kind: "not", part: this.term(depth + 1) };
    if (this.take("(")) {
      const inner = this.or(depth + 1);
      return this.take(")") ? inner : this.fail("')'");
    }

    const { kind } = this.next;
    if ((kind !== "word" && kind !== "quoted") || this.sees("AND", "OR")) this.fail("a field, a function or text");
    this.countTerm();
    const { text } = this.value();
    if (kind === "quoted") return { kind: "text", text };
    if (this.take("(")) return { kind: "call", name: text, args: this.values() };

    const operator = this.take(":") ? "=" : OPERATORS.find((known) => this.take(known));
    if (!operator) return { kind: "text", text };
    const compare = (value: Value): Condition => ({ kind: "compare", field: text, operator, value });
    if (!this.take("(")) return compare(this.value());
    return { kind: operator.startsWith("!") ? "and" : "or", parts: this.values().map(compare) };
  }

  /** A term is a condition, or a further value in its list. */
  private countTerm(): void {
    if (++this.terms > MAX_TERMS) throw new QueryError(`the query has over ${MAX_TERMS} terms`);
  }

  /** The rest of a list whose opening parenthesis is taken. */
  private values(): Value[] {
    if (this.take(")")) return [];
    const values = [this.value()];
    while (this.take(",")) {
      this.countTerm();
      values.push(this.value());
    }
    return this.take(")") ? values : this.fail("',' or ')'");
  }

  private value(): Value {
    const { kind, text } = this.next;
    if (kind === "symbol" || kind === "end") this.fail("a value");
    this.index++;
    return { text, quoted: kind === "quoted" };
  }
}

/** Reads `field` or `-field`. */
export function parseSort(text: string): Sort {
  return { field: text.replace(/^-|_at$/g, ""), descending: text.startsWith("-") };
}

export function parseQuery(source: string): Query {
  const tokens = tokenize(source);
  const sorts = tokens.filter((token) => token.kind === "sort").map((token) => parseSort(token.text.slice(5)));
  const [sort] = sorts;
  if (sorts.length > 1) throw new QueryError("a query can have only one sort:");
  if (sort && !SORT_FIELDS.includes(sort.field)) {
    throw new QueryError(`invalid sort field: ${sort.field} (use ${SORT_FIELDS.join(", ")})`);
  }
  const end: Token = { kind: "end", text: "", column: source.length + 1 };
  const rest = tokens.filter((token) => token.kind !== "sort");
  return { condition: new Parser(rest, end).all(), sort };
}
