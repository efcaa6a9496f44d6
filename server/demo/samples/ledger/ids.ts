/** The issues that other issues, boards or documents name. */
export const ID = {
  webhooks: "td-3fa810",
  invoicing: "td-71c2d4",
  rounding: "td-9b41e7",
  signatures: "td-c05d92",
  retries: "td-58e3ab",
  deadLetters: "td-e27f46",
  rateLimit: "td-4a72f3",
  replay: "td-0d6b19",
  creditNotes: "td-a4c870",
  taxRates: "td-6e19fd",
};
