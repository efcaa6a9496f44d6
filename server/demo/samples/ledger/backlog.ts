import { add, checklist, commit, decision, type Story, shipped } from "#server/demo/script.ts";
import { ID } from "./ids.ts";
import { currencies, database, delivery, invoices, money } from "./source.ts";

const webhooks = { parent_id: ID.webhooks, labels: ["webhooks"] };
const invoicing = { parent_id: ID.invoicing, labels: ["invoices"] };

export const backlog: Story[] = [
  {
    id: ID.webhooks,
    title: "Webhooks that customers can rely on",
    type: "epic",
    priority: "P1",
    ageDays: 40,
    description: "Every event reaches its endpoint at least once, signed, and can be sent again on request.",
  },
  {
    id: ID.invoicing,
    title: "Invoicing for the EU launch",
    type: "epic",
    priority: "P1",
    ageDays: 55,
    dueInDays: 18,
    description: "VAT, credit notes and exact totals: what an accountant needs before we can bill in the EU.",
  },
  {
    ...webhooks,
    id: ID.replay,
    title: "Replay a failed delivery from the API",
    type: "feature",
    points: 5,
    ageDays: 16,
    sprint: "sprint-15",
    dependsOn: [ID.deadLetters, ID.rateLimit],
  },
  {
    ...webhooks,
    title: "Rotate an endpoint's secret without downtime",
    type: "feature",
    points: 3,
    ageDays: 9,
    sprint: "sprint-15",
    dependsOn: [ID.signatures],
  },
  {
    ...webhooks,
    title: "Write the guide to receiving webhooks",
    priority: "P3",
    points: 2,
    ageDays: 22,
    labels: ["webhooks", "docs"],
    dependsOn: [ID.signatures, ID.replay],
  },
  {
    ...invoicing,
    title: "Show the VAT breakdown on invoice PDFs",
    type: "feature",
    priority: "P1",
    points: 5,
    ageDays: 19,
    dueInDays: 6,
    sprint: "sprint-14",
    dependsOn: [ID.taxRates, ID.rounding],
    acceptance: checklist(
      "One row for each rate, with net, VAT and gross",
      "Reverse-charge invoices carry the legal note",
    ),
  },
  {
    title: "Invoice numbers skip after a rolled-back payment",
    type: "bug",
    priority: "P1",
    points: 3,
    labels: ["invoices", "database"],
    ageDays: 8,
    dueInDays: -2,
    sprint: "sprint-14",
    description:
      "A Postgres sequence does not roll back, so `2041` is followed by `2043`. Several tax offices require numbers without gaps.",
  },
  {
    id: ID.rateLimit,
    title: "Rate-limit the API per key",
    type: "feature",
    points: 5,
    labels: ["security"],
    ageDays: 31,
    habit: "worktree",
    past: {
      agent: "codex-webhooks",
      status: "closed",
      minutesAgo: 480,
      steps: [
        decision("A fixed window of a minute. A burst across its edge does no harm."),
        commit(
          "Allow each key 600 requests a minute",
          add(
            "src/rate-limit.ts",
            "const used = new Map<string, number>();\nsetInterval(() => used.clear(), 60_000).unref();\n\nexport function allow(key: string): boolean {\n  const count = (used.get(key) ?? 0) + 1;\n  used.set(key, count);\n  return count <= 600;\n}\n",
          ),
        ),
      ],
    },
  },
  {
    title: "Upgrade to Postgres 17",
    type: "chore",
    priority: "P3",
    points: 3,
    labels: ["database"],
    ageDays: 45,
    deferDays: 21,
  },

  ...shipped("claude-billing", invoicing, [
    [
      55,
      52,
      "feature",
      "Store amounts as integers with a currency",
      "Added `Money`; no float touches an amount.",
      money,
      currencies,
    ],
    [
      54,
      47,
      "feature",
      "Create and list invoices",
      "Invoices have lines, a total and a list per customer.",
      database,
      invoices,
    ],
    [46, 38, "feature", "Render an invoice as a PDF", "One template for A4 and Letter."],
    [33, 30, "bug", "Draft invoices were counted as revenue", "The report now filters on `finalised_at`."],
    [
      24,
      17,
      "feature",
      "Validate VAT numbers at checkout",
      "The format is checked at once and the register in the background.",
    ],
    [12, 10, "bug", "Due dates moved a day in Auckland", "Due dates are plain dates now, not instants."],
    [6, 2, "task", "Add the billing address to invoices", "It is copied when the invoice is finalised."],
  ]),
  ...shipped("codex-webhooks", { ...webhooks, habit: "tidy" }, [
    [40, 34, "feature", "Deliver events to customers' endpoints", "One POST for each event.", delivery],
    [32, 25, "task", "Record every delivery attempt", "Status, duration and the first kilobyte of the reply are kept."],
    [20, 18, "bug", "Deliveries followed redirects", "A redirect now counts as a failure."],
    [11, 4, "feature", "Let endpoints choose their event types", "An empty list still means all of them."],
  ]),
  ...shipped("copilot-ci", { labels: ["ci"], priority: "P3" }, [
    [50, 44, "chore", "Run the tests against real Postgres", "Each test file gets a schema of its own."],
    [27, 26, "chore", "Cache dependencies in CI", "The cache is keyed on the lock file."],
    [5, 1, "bug", "The migration test fails on the 31st", "It added a month to today. The clock is fixed now."],
  ]),
];
