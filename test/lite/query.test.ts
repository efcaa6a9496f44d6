import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import * as fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { compile, type QueryContext } from "#tracker/query/compile.ts";
import { type Condition, parseQuery } from "#tracker/query/parse.ts";
import { sql } from "#tracker/query/sql.ts";
import { QueryError } from "#tracker/query/tokens.ts";
import { blankIssue } from "#tracker/rules/fields.ts";
import { spell } from "#tracker/rules/words.ts";
import { Database } from "#tracker/store/database.ts";
import { openStore } from "#tracker/store/store.ts";

const RUNS = { seed: 8, numRuns: 500 };
const context: QueryContext = { me: () => "ses_000001", now: new Date("2026-01-31T12:00:00Z"), spell };
const file = join(mkdtempSync(join(tmpdir(), "td-tower-test-")), "issues.db");
writeFileSync(file, "");
afterAll(() => rmSync(dirname(file), { recursive: true }));
const database = new Database(file, 0);
const { issues } = openStore(database);

const quote = (text: string) => `"${text.replace(/["\\]/g, "\\$&")}"`;
const toSql = (tdq: string) => compile(parseQuery(tdq).condition, context);
const find = (tdq: string) => database.values<string>(sql`SELECT id FROM issues WHERE ${toSql(tdq)} ORDER BY seq`);

const awkwardText = fc.string({ unit: fc.constantFrom(..."aAéÉ日'\"\\%_*?[]^-;() \n😀"), maxLength: 4 });

const { condition } = fc.letrec<{ condition: Condition }>((tie) => ({
  condition: fc.oneof(
    { maxDepth: 4 },
    fc.record({
      kind: fc.constant("compare"),
      field: fc.constant("title"),
      operator: fc.constantFrom("=", "!=", "~", "!~"),
      value: fc.record({ text: awkwardText, quoted: fc.constant(true) }),
    }),
    fc.record({ kind: fc.constant("not"), part: tie("condition") }),
    fc.record({
      kind: fc.constantFrom("and", "or"),
      parts: fc.array(tie("condition"), { minLength: 2, maxLength: 3 }),
    }),
  ),
}));

/** With no more parentheses than precedence needs, in one of three spellings. */
function print(node: Condition, style: number, outer = 0): string {
  if (node.kind === "compare") return `${node.field} ${node.operator} ${quote(node.value.text)}`;
  if (node.kind === "not") return `${["NOT ", "!", "- "][style]}${print(node.part, style, 2)}`;
  if (!("parts" in node)) throw new Error(`cannot print ${node.kind}`);
  const [rank, joints] = node.kind === "or" ? [1, [" OR ", "||", " or "]] : [2, [" AND ", "&&", " "]];
  const text = node.parts.map((part) => print(part, style, rank)).join(joints[style]);
  return rank <= outer ? `(${text})` : text;
}

function holds(node: Condition, title: string): boolean {
  if (node.kind === "not") return !holds(node.part, title);
  if ("parts" in node) return node.parts[node.kind === "and" ? "every" : "some"]((part) => holds(part, title));
  if (node.kind !== "compare") throw new Error(`cannot evaluate ${node.kind}`);
  const { text } = node.value;
  const matches = node.operator.endsWith("~") ? title.toLowerCase().includes(text.toLowerCase()) : title === text;
  return matches !== node.operator.startsWith("!");
}

const titles = await fc.sample(awkwardText, { seed: 8, numRuns: 60 });
for (const [index, title] of titles.entries()) issues.put({ ...blankIssue(`${index}`, "2026-01-31T09:00:00Z"), title });

test("a printed query parses to the same tree, and finds what that tree describes", async () => {
  const property = fc.property(condition, fc.nat(2), (tree, style) => {
    expect(parseQuery(print(tree, style)).condition).toEqual(tree);
    expect(find(print(tree, style))).toEqual(titles.flatMap((title, index) => (holds(tree, title) ? `${index}` : [])));
  });
  await fc.assert(property, RUNS);
});

test("what the user types reaches SQL only as parameters", async () => {
  const forms = ["_", "title = _", "log.message ~ _", "label(_)", "any(sprint, _)", "blocks(_)", "descendant_of(_)"];
  const property = fc.property(fc.constantFrom(...forms), fc.string({ minLength: 1 }), (form, text) => {
    const filled = (value: string) => toSql(form.replace(/_(?=\)|$)/, () => quote(value))).text;
    expect(filled(text)).toBe(filled("plain"));
  });
  await fc.assert(property, RUNS);
});

test("any run of tokens either runs or is refused as a query", async () => {
  const words = `title status priority points created labels epic minor log.timestamp handoff.done constructor __proto__
    is has any none label rework child_of AND OR NOT ( ) ( ) , = = != ~ < >= : - ! " ' @me EMPTY open P1 3 -7d +99999m
    2026-02-30 today "x" sort:-created sort: ; \\ é`.split(/\s+/);
  const property = fc.property(fc.array(fc.constantFrom(...words), { maxLength: 6 }), (tokens) => {
    try {
      expect(find(tokens.join(" "))).toBeInstanceOf(Array);
    } catch (error) {
      expect(error).toBeInstanceOf(QueryError);
    }
  });
  await fc.assert(property, { ...RUNS, numRuns: 10_000 });
});

test("queries run up to each limit, and are refused past it", () => {
  const nested = (depth: number) => `${"(a OR ".repeat(depth)}epic.labels ~ b${")".repeat(depth)}`;
  const repeated = (term: string, joint: string, count: number) => Array(count).fill(term).join(joint);
  const limits: Array<[within: string, past: string, message: string]> = [
    [quote("é".repeat(3998)), "a".repeat(1e7), "over 4000 characters"],
    [nested(12), nested(13), "over 12 levels"],
    [`${"!".repeat(12)}handoff.done ~ a`, `${"!".repeat(3000)}a`, "over 12 levels"],
    [repeated("log.message ~ a", " OR ", 200), repeated("id = a", " OR ", 201), "over 200 terms"],
    [repeated("is(open)", " AND ", 200), repeated("is(open)", " AND ", 201), "over 200 terms"],
    [`id = (${repeated("a", ",", 200)})`, `id = (${repeated("a", ",", 201)})`, "over 200 terms"],
    ["a ".repeat(200), "a ".repeat(201), "over 200 terms"],
  ];
  for (const [within, past, message] of limits) {
    expect(find(within)).toBeInstanceOf(Array);
    expect(() => find(past)).toThrow(message);
  }
});
