/** Each door turns the kind into its own error code. */
export type RefusalKind = "invalid" | "not_found" | "conflict" | "forbidden" | "needs_reason" | "internal";

export interface FieldProblem {
  field: string;
  rule: string;
  message: string;
  value?: unknown;
  expected?: unknown;
}

/** Something that td-lite will not do. `hint` is a command, without the program's name, that would work instead. */
export class Refusal extends Error {
  constructor(
    readonly kind: RefusalKind,
    message: string,
    readonly hint?: string,
  ) {
    super(message);
  }
}

export class InvalidFields extends Refusal {
  constructor(readonly fields: FieldProblem[]) {
    super("invalid", fields.map((problem) => problem.message).join("; "));
  }
}

export function invalidField(field: string, rule: string, message: string, value?: unknown): InvalidFields {
  return new InvalidFields([{ field, rule, message, value }]);
}

export function requireText(field: string, text = ""): string {
  if (!text.trim()) throw invalidField(field, "required", `${field} is required`);
  return text;
}
