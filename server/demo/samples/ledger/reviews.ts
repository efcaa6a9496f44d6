import {
  add,
  change,
  checklist,
  commit,
  decision,
  handoff,
  hypothesis,
  log,
  result,
  type Story,
  tried,
} from "#server/demo/script.ts";
import { ID } from "./ids.ts";

const rounding: Story = {
  id: ID.rounding,
  title: "Instalments do not add up to the invoice total",
  type: "bug",
  priority: "P0",
  points: 3,
  labels: ["invoices", "money"],
  parent_id: ID.invoicing,
  sprint: "sprint-14",
  ageDays: 2,
  dueInDays: 1,
  habit: "tidy",
  description: `Splitting an invoice loses or invents a cent, so it never reaches **paid**.

| Total | Parts | Charged | Off by |
|---|---|---|---|
| €100.00 | 3 | €99.99 | −€0.01 |
| €200.00 | 3 | €200.01 | +€0.01 |

\`\`\`ts
split({ minor: 10000, currency: "EUR" }, 3); // 3333, 3333, 3333
\`\`\``,
  acceptance: checklist(
    "The parts always add up to the total",
    "No two parts differ by more than one cent",
    "Refunds (negative amounts) split the same way",
  ),
  past: {
    agent: "claude-billing",
    status: "in_review",
    minutesAgo: 14,
    steps: [
      hypothesis("`split` rounds each share by itself, so the remainder is never handed out."),
      tried("Putting the whole remainder on the last instalment."),
      result("It adds up, but over 12 instalments the last can be 11 cents larger than the rest."),
      decision("Hand out the remainder a cent at a time, earliest instalment first."),
      commit(
        "Spread the remainder over the first instalments",
        change(
          "src/money.ts",
          `  const share = Math.round(amount.minor / parts);
  return Array.from({ length: parts }, () => ({ ...amount, minor: share }));`,
          `  if (!Number.isInteger(parts) || parts < 1) throw new RangeError(\`Cannot split into \${parts} parts\`);
  const share = Math.trunc(amount.minor / parts);
  const remainder = amount.minor - share * parts;
  return Array.from({ length: parts }, (_, index) => ({
    ...amount,
    minor: share + (index < Math.abs(remainder) ? Math.sign(remainder) : 0),
  }));`,
        ),
      ),
      commit(
        "Test that splitting conserves the total",
        add(
          "test/money.test.ts",
          `import { expect, test } from "vitest";
import { split } from "../src/money";

test.each([
  [10000, [3334, 3333, 3333]],
  [20000, [6667, 6667, 6666]],
  [-10000, [-3334, -3333, -3333]],
])("%i cents in three parts", (minor, expected) => {
  expect(split({ minor, currency: "EUR" }, 3).map((part) => part.minor)).toEqual(expected);
});
`,
        ),
      ),
      handoff({
        done: [
          "`split()` hands out the remainder **one cent at a time**, so the parts always add up",
          "Tests for both rows of the report, and for a refund",
        ],
        remaining: ["Recalculate the open payment plans once this is deployed"],
        decisions: ["The earliest instalments take the extra cent, so the last is never the largest"],
        uncertain: ["Should plans that are already a cent short be charged again, or written off?"],
      }),
    ],
  },
};

const signatures: Story = {
  id: ID.signatures,
  title: "Sign webhook payloads with HMAC",
  type: "feature",
  priority: "P1",
  points: 5,
  labels: ["webhooks", "security"],
  parent_id: ID.webhooks,
  sprint: "sprint-14",
  ageDays: 13,
  description: "Receivers cannot tell our deliveries from anyone else's. Sign each body with the endpoint's secret.",
  acceptance: checklist(
    "Every delivery has a `Ledger-Signature` header",
    "`verify()` refuses a changed body",
    "A captured request cannot be replayed later",
  ),
  past: {
    agent: "codex-webhooks",
    status: "in_review",
    minutesAgo: 41,
    rejected: {
      reason: [
        "Not safe to ship yet.",
        "1. src/webhooks/signature.ts:9 `===` leaks timing, and nothing stops a replay.",
        "2. src/webhooks/signature.ts:4 Why `v1`? There is no other version.",
        "3. src/webhooks/deliver.ts: No test covers the header.",
      ].join("\n"),
      steps: [
        commit(
          "Sign each delivery",
          add(
            "src/webhooks/signature.ts",
            `import { createHmac } from "node:crypto";

export function sign(secret: string, body: string, time: number): string {
  return \`t=\${time},v1=\${createHmac("sha256", secret).update(\`\${time}.\${body}\`).digest("hex")}\`;
}

export function verify(secret: string, body: string, header: string): boolean {
  const time = Number(/^t=(\\d+),/.exec(header)?.[1]);
  return header === sign(secret, body, time);
}
`,
          ),
          change(
            "src/webhooks/deliver.ts",
            "export interface Endpoint",
            'import { sign } from "./signature";\n\nexport interface Endpoint',
          ),
          change(
            "src/webhooks/deliver.ts",
            '"application/json" };',
            '"application/json", "ledger-signature": sign(endpoint.secret, body, Date.now()) };',
          ),
        ),
        handoff({ done: ["Deliveries carry `Ledger-Signature`", "`verify()` for receivers"] }),
      ],
    },
    steps: [
      tried("A nonce for each delivery, to stop replays."),
      result("Every receiver would have to store nonces. The signed time needs no state."),
      commit(
        "Compare in constant time and expire signatures",
        change(
          "src/webhooks/signature.ts",
          '{ createHmac } from "node:crypto";',
          '{ createHmac, timingSafeEqual } from "node:crypto";\n\nconst TOLERANCE_MS = 5 * 60_000;',
        ),
        change(
          "src/webhooks/signature.ts",
          "  return header === sign(secret, body, time);",
          `  if (!(Math.abs(Date.now() - time) <= TOLERANCE_MS)) return false;
  const [given, expected] = [Buffer.from(header), Buffer.from(sign(secret, body, time))];
  return given.length === expected.length && timingSafeEqual(given, expected);`,
        ),
      ),
      log("#1 It compares in constant time now, and refuses a signature after five minutes."),
      log("#2 So that we can change the hash one day without breaking receivers."),
      handoff({
        done: ["`verify()` uses `timingSafeEqual`", "Signatures expire after five minutes"],
        remaining: [`Describe the header in the guide, once ${ID.replay} is in`],
        decisions: ["A signed time rather than nonces: receivers keep no state"],
      }),
    ],
  },
};

const cursor: Story = {
  title: "Page through invoices with a cursor",
  points: 2,
  labels: ["invoices", "database"],
  sprint: "sprint-14",
  ageDays: 7,
  habit: "commits-late",
  description: "`OFFSET` reads every skipped row, and repeats an invoice when a new one arrives between two pages.",
  acceptance: checklist("No invoice appears on two pages", "Clients that send `page` keep working"),
  past: {
    agent: "claude-billing",
    status: "in_review",
    minutesAgo: 190,
    steps: [
      log("Replaced `page` with `before`, the id of the last invoice seen."),
      commit(
        "List invoices before a cursor",
        change("src/invoices.ts", "page = 0", "before = Number.MAX_SAFE_INTEGER"),
        change("src/invoices.ts", "ORDER BY id DESC LIMIT 50 OFFSET $2", "AND id < $2 ORDER BY id DESC LIMIT 50"),
        change("src/invoices.ts", "    page * 50,", "    before,"),
        add(
          "migrations/014_invoice_cursor.sql",
          "CREATE INDEX CONCURRENTLY invoices_by_customer ON invoices (customer_id, id DESC);\n",
        ),
      ),
    ],
  },
};

export const reviews = [rounding, signatures, cursor];
