import type { FastifyRequest } from "fastify";

const KEPT_FOR = 600_000;
const MAX_ANSWERS = 1000;

/** Repeating a write's `Idempotency-Key` repeats its first answer, even while that is still under way. */
export class Answers {
  private readonly answers = new Map<string, { answer: Promise<unknown>; at: number }>();

  once({ method, url, headers }: FastifyRequest, write: () => Promise<unknown>): Promise<unknown> {
    const key = headers["idempotency-key"];
    if (method === "GET" || !key) return write();
    const name = `${method} ${url} ${key}`;
    const entry = this.answers.get(name) ?? { answer: write(), at: Date.now() };
    this.answers.set(name, entry);
    for (const [oldest, { at }] of this.answers) {
      if (this.answers.size <= MAX_ANSWERS && at > Date.now() - KEPT_FOR) break;
      this.answers.delete(oldest);
    }
    return entry.answer;
  }
}
