import type { Sample } from "#server/demo/script.ts";
import { ID } from "./ids.ts";

/** To be found: a dead link, a dead path, a heading twice, a memory twice, a stale one and one that the index omits. */

export const files = {
  "README.md": "# ledger-api\n\nInvoices, payments and webhooks for a subscription business.\n",
  "CLAUDE.md": `# ledger-api

@AGENTS.md

## Money

Amounts are integers in the smallest unit; see \`src/money.ts\` and [the decision](docs/decisions/0001-integer-money.md).
Tax is worked out in \`src/tax/calculate.ts\`.

## Testing

Run \`npm test\`. It needs Postgres on \`DATABASE_URL\`.

## Releases

Follow [the release checklist](docs/releasing.md). Read [the gotchas](docs/gotchas.md) before touching a migration.

## Testing

Never mock the database.
`,
  "AGENTS.md": `# Working here

- In a new context, run \`td usage --new-session\`.
- \`td start ID\` before you change code, \`td log\` as you go, then \`td handoff\` and \`td review\`.
- Name the issue's id in each commit.
`,
  ".claude/rules/style.md": "# Style\n\n- Named exports only.\n- SQL takes parameters, never interpolated text.\n",
  ".claude/rules/webhooks.md": `---
paths:
  - "src/webhooks/**"
---

# Webhooks

Delivery is at least once. Never log an endpoint's secret or a whole payload.
`,
  ".claude/skills/migration/SKILL.md": `---
name: migration
description: Write a database migration that is safe to run while the API serves traffic.
---

1. Add a numbered file to \`migrations/\`.
2. Create indexes with \`CONCURRENTLY\`.
3. Add a column as nullable, fill it, and only then require it.
`,
  "docs/decisions/0001-integer-money.md": `# Amounts are integers

**Status:** accepted

\`0.1 + 0.2\` is not \`0.3\`, and an invoice must add up. Every amount is a whole number of the currency's smallest unit.
Division therefore has a remainder, which must go somewhere: see ${ID.rounding}.
`,
  "docs/gotchas.md": `# Gotchas

- \`pg\` returns \`bigint\` columns as strings.
- \`CREATE INDEX CONCURRENTLY\` cannot run inside a transaction.
- A finalised invoice is never updated, not even for a typo.
`,
  "handoff.md": `# Where to resume

Credit notes (${ID.creditNotes}): the table exists and \`credit()\` is next.

Waiting for a person: the source of VAT rates (${ID.taxRates}).
`,
  "status.md": `# Status

## Done

- Invoices, PDFs and VAT number checks
- Webhook delivery, with a record of each attempt

## Failed approaches

- Credit notes as invoices with negative lines: they distort revenue and use up invoice numbers.
- A nonce for each webhook: every receiver would need storage.
- Advisory locks for invoice numbers: they do not survive the connection pooler.
`,
};

const REAL_DATABASE = "Tests run against real Postgres. A mocked database once hid a broken migration.\n";

export const memory: Sample["memory"] = {
  "MEMORY.md": {
    ageDays: 3,
    text: `# Memory

- [Real database in tests](testing.md)
- [No database mocks](no-mocks.md)
- [Where the job queue lives](queue.md)
`,
  },
  "testing.md": { ageDays: 44, text: REAL_DATABASE },
  "no-mocks.md": { ageDays: 3, text: REAL_DATABASE },
  "queue.md": { ageDays: 120, text: "Background jobs go through Redis. The workers are in `src/queue/worker.ts`.\n" },
  "review-style.md": { ageDays: 12, text: "The user wants a table of before and after in any handoff about money.\n" },
};
