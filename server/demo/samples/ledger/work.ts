import {
  add,
  blocker,
  change,
  checklist,
  commit,
  decision,
  handoff,
  log,
  newContext,
  result,
  type Story,
  tried,
} from "#server/demo/script.ts";
import { ID } from "./ids.ts";

const webhooks = { parent_id: ID.webhooks, labels: ["webhooks"], sprint: "sprint-14", type: "feature" };
const invoicing = { parent_id: ID.invoicing, labels: ["invoices"], sprint: "sprint-14", type: "feature" };

export const work: Story[] = [
  {
    ...invoicing,
    id: ID.creditNotes,
    title: "Issue credit notes against an invoice",
    priority: "P1",
    points: 8,
    ageDays: 15,
    habit: "logs-hash",
    description: "A finalised invoice may not change. Corrections and refunds are a second document that points to it.",
    acceptance: checklist("A credit note names its invoice", "Credits never exceed the invoice's total"),
    past: {
      agent: "claude-billing",
      status: "in_progress",
      minutesAgo: 2,
      steps: [
        tried("Modelling a credit note as an invoice with negative lines."),
        result("It shows up in revenue reports and takes an invoice number. Ruled out."),
        decision("Credit notes get their own table and number series."),
        commit(
          "Add the credit notes table",
          add(
            "migrations/015_credit_notes.sql",
            "CREATE TABLE credit_notes (\n  id bigserial PRIMARY KEY,\n  invoice_id bigint NOT NULL REFERENCES invoices,\n  minor bigint NOT NULL CHECK (minor > 0)\n);\n",
          ),
        ),
        handoff({
          done: ["The `credit_notes` table"],
          remaining: ["Write `credit()` in `src/credit-notes.ts`, capped at the invoice's total"],
          decisions: ["Not negative invoices: they distort revenue"],
        }),
      ],
    },
    steps: [
      newContext,
      log("Fresh context. Going on from the handoff: `credit()` is next."),
      commit(
        "Credit an invoice up to its total",
        add(
          "src/credit-notes.ts",
          `import { db } from "./db";
import { type Invoice, total } from "./invoices";

export async function credit(invoice: Invoice, minor: number): Promise<void> {
  const earlier = await db.query<{ minor: string }>("SELECT minor FROM credit_notes WHERE invoice_id = $1", [invoice.id]);
  const credited = earlier.reduce((sum, note) => sum + Number(note.minor), 0);
  if (credited + minor > total(invoice).minor) throw new RangeError("Credits would exceed the invoice");
  await db.query("INSERT INTO credit_notes (invoice_id, minor) VALUES ($1, $2)", [invoice.id, minor]);
}
`,
        ),
      ),
      log("`credit()` refuses anything beyond the total, earlier notes included."),
      handoff({
        done: ["`credit()`, capped at the invoice's total"],
        remaining: ["Lock the invoice's row: two credits at once could both pass the check"],
        uncertain: ["Should a full credit also cancel the subscription?"],
      }),
    ],
  },
  {
    ...webhooks,
    id: ID.retries,
    title: "Retry failed deliveries with back-off",
    priority: "P1",
    points: 5,
    ageDays: 17,
    acceptance: checklist(
      "A failed delivery is retried for about a day",
      "Retries after an outage do not arrive all at once",
    ),
    past: {
      agent: "codex-webhooks",
      status: "in_progress",
      minutesAgo: 4,
      steps: [log("Read the delivery log: most failures clear within ten minutes.")],
    },
    steps: [
      tried("Plain doubling, from 30 seconds."),
      result("After an outage, every retry for one endpoint lands in the same second."),
      decision("Add jitter: wait between half and all of the doubled delay."),
      commit(
        "Schedule retries with jitter",
        add(
          "src/webhooks/backoff.ts",
          "export const MAX_ATTEMPTS = 12;\n\nexport function delayMs(attempt: number, random = Math.random): number {\n  const ceiling = 30_000 * 2 ** attempt;\n  return ceiling / 2 + (random() * ceiling) / 2;\n}\n",
        ),
      ),
      handoff({
        done: ["`delayMs()` doubles from 30 s, with jitter", "Twelve attempts span about a day"],
        remaining: [`Keep what still fails: ${ID.deadLetters}`],
        uncertain: ["Should `410 Gone` disable the endpoint at once?"],
      }),
    ],
  },
  {
    ...webhooks,
    id: ID.deadLetters,
    title: "Keep deliveries that ran out of retries",
    points: 3,
    ageDays: 16,
    dependsOn: [ID.retries],
  },
  {
    ...webhooks,
    title: "A slow endpoint holds up every other delivery",
    type: "bug",
    priority: "P1",
    points: 2,
    ageDays: 3,
    habit: "commits-late",
    description: "`deliver()` has no timeout, so one endpoint that never answers occupies a worker for good.",
    steps: [
      log("Reproduced with a server that accepts the connection and says nothing."),
      commit(
        "Give up on a delivery after ten seconds",
        change(
          "src/webhooks/deliver.ts",
          "headers, body });",
          "headers, body, signal: AbortSignal.timeout(10_000) });",
        ),
      ),
      log("The other deliveries now go on while one endpoint hangs."),
    ],
  },
  {
    ...invoicing,
    id: ID.taxRates,
    title: "Look up VAT rates by country and date",
    priority: "P1",
    points: 5,
    ageDays: 21,
    past: {
      agent: "gemini-tax",
      status: "blocked",
      minutesAgo: 320,
      steps: [
        log("Compared a paid rates service with a table of our own."),
        blocker("Which source should we use? The service needs a contract; a table needs someone to keep it current."),
      ],
    },
    steps: [
      decision("Put the source behind one function, so that it can change later."),
      commit(
        "Look up the rate in force on a date",
        add(
          "src/vat.ts",
          'import rates from "./vat-rates.json";\n\nexport function rateOn(country: string, date: string): number | undefined {\n  return rates.findLast((rate) => rate.country === country && rate.from <= date)?.percent;\n}\n',
        ),
      ),
      handoff({ done: ["`rateOn(country, date)`"], remaining: ["Reduced rates, for books and food"] }),
    ],
  },
];

const CURRENCIES = { JPY: 0, GBP: 2, KWD: 3, CHF: 2, KRW: 0, SEK: 2, BHD: 3, CAD: 2, ISK: 0, PLN: 2 };

export const routines = Object.entries(CURRENCIES).map(([code, decimals]): Story => {
  const name = new Intl.DisplayNames("en", { type: "currency" }).of(code);
  const shown = (123456 / 10 ** decimals).toFixed(decimals);
  const surprise = [
    tried(`Formatting ${code} like the euro.`),
    result(`Amounts are off by a factor of ${10 ** Math.abs(decimals - 2)}: ${code} has ${decimals} decimals.`),
  ];
  return {
    title: `Accept invoices in ${name} (${code})`,
    type: "feature",
    labels: ["money"],
    description: `Creating an invoice in \`${code}\` answers *unknown currency*.`,
    acceptance: checklist(`123456 in the smallest unit is shown as ${shown}`),
    steps: [
      ...(decimals === 2 ? [log(`${code} has two decimals, so the euro's rules apply.`)] : surprise),
      commit(
        `Add ${code}`,
        add("src/currencies.ts", `currencies.set("${code}", { decimals: ${decimals} });\n`),
        add(
          `test/currencies/${code}.test.ts`,
          `import { expect, test } from "vitest";\nimport { currencies } from "../../src/currencies";\n\ntest("${code} has ${decimals} decimals", () => {\n  expect(currencies.get("${code}")).toEqual({ decimals: ${decimals} });\n});\n`,
        ),
      ),
      log(`An invoice in ${code} now totals and prints correctly.`),
      handoff({
        done: [`\`${code}\` is accepted, with ${decimals} decimals`],
        uncertain: decimals === 3 ? [`Card networks want ${code} amounts to end in 0. Round, or refuse?`] : [],
      }),
    ],
  };
});
