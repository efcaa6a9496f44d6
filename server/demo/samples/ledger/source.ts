import { add } from "#server/demo/script.ts";

export const money = add(
  "src/money.ts",
  `/** An amount in the currency's smallest unit. Never a float. */
export interface Money {
  minor: number;
  currency: string;
}

export function sum(amounts: Money[], currency: string): Money {
  return { minor: amounts.reduce((total, amount) => total + amount.minor, 0), currency };
}

export function split(amount: Money, parts: number): Money[] {
  const share = Math.round(amount.minor / parts);
  return Array.from({ length: parts }, () => ({ ...amount, minor: share }));
}
`,
);

export const invoices = add(
  "src/invoices.ts",
  `import { db } from "./db";
import { type Money, sum } from "./money";

export interface Invoice {
  id: number;
  customerId: string;
  currency: string;
  lines: Array<{ description: string; amount: Money }>;
}

export function total(invoice: Invoice): Money {
  return sum(invoice.lines.map((line) => line.amount), invoice.currency);
}

export async function listInvoices(customerId: string, page = 0): Promise<Invoice[]> {
  return db.query("SELECT * FROM invoices WHERE customer_id = $1 ORDER BY id DESC LIMIT 50 OFFSET $2", [
    customerId,
    page * 50,
  ]);
}
`,
);

export const database = add(
  "src/db.ts",
  `import { Pool } from "pg";

const pool = new Pool({ connectionString: process.env.DATABASE_URL, max: 10 });

export const db = {
  async query<Row>(sql: string, values: unknown[] = []): Promise<Row[]> {
    return (await pool.query(sql, values)).rows;
  },
};
`,
);

export const delivery = add(
  "src/webhooks/deliver.ts",
  `export interface Endpoint {
  url: string;
  secret: string;
}

export async function deliver(endpoint: Endpoint, event: object): Promise<boolean> {
  const body = JSON.stringify(event);
  const headers = { "content-type": "application/json" };
  const response = await fetch(endpoint.url, { method: "POST", headers, body });
  return response.ok;
}
`,
);

export const currencies = add(
  "src/currencies.ts",
  `export const currencies = new Map<string, { decimals: number }>();

currencies.set("EUR", { decimals: 2 });
currencies.set("USD", { decimals: 2 });
`,
);
