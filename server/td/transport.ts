import { setMaxListeners } from "node:events";
import { type IncomingMessage, request } from "node:http";
import { text } from "node:stream/consumers";
import { createParser } from "eventsource-parser";
import { z } from "zod";
import { MAX_TEXT_BYTES } from "#shared/limits.ts";
import { Failure, messageOf } from "#shared/node/failure.ts";
import { tdErrorSchema } from "#shared/td.ts";

/** td gives up on a locked database after ten seconds at most. */
const REPLY_TIMEOUT = 12_000;
/** td pings every 30 seconds. */
const STREAM_TIMEOUT = 45_000;

const envelopeSchema = z.object({ data: z.unknown().optional(), error: tdErrorSchema.nullish() });

/** td said no, in these words. */
export class Refusal extends Failure {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(status === 404 ? "not_found" : "refused", message);
  }
}

/** A write failed inside td, which may now hold a transaction open and serve what it will never save. */
export class Wedged extends Failure {}

function envelopeOf(body: string): z.infer<typeof envelopeSchema> {
  try {
    return envelopeSchema.parse(JSON.parse(body));
  } catch {
    // Unknown routes answer in plain text.
    return {};
  }
}

function unwrap<Schema extends z.ZodType>(status: number, body: string, schema: Schema): z.output<Schema> {
  const { data, error } = envelopeOf(body);
  if (status >= 300) {
    const fields = error?.details?.fields.map((field) => field.message).join("; ");
    const said = error ? [error.message, fields].filter(Boolean).join(": ") : body.trim().slice(0, 200);
    throw new Refusal(status, said || `td answered with status ${status}.`);
  }
  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;
  throw new Failure("internal", `td's reply is not what td-tower expects:\n${z.prettifyError(parsed.error)}`);
}

function refuseLongText(body: object = {}): void {
  for (const [field, value] of Object.entries(body)) {
    if (typeof value !== "string" || Buffer.byteLength(value) <= MAX_TEXT_BYTES) continue;
    throw new Failure("too_large", `The ${field} is longer than ${MAX_TEXT_BYTES / 1e6} MB.`);
  }
}

/** HTTP to one `td serve`. Once it has ended, nothing more is sent to that server or believed from it. */
export class Transport {
  private readonly ending = new AbortController();
  private lastWrite: Promise<unknown> = Promise.resolve();
  readonly signal = this.ending.signal;

  constructor(
    private readonly port: number,
    private readonly token?: string,
  ) {
    setMaxListeners(0, this.signal);
  }

  end(reason: unknown): void {
    this.ending.abort(reason);
  }

  async read<Schema extends z.ZodType>(path: string, schema: Schema, timeout?: number): Promise<z.output<Schema>> {
    const reply = await this.exchange("GET", path, undefined, timeout).catch(() => undefined);
    // A read that overlapped a write is believed only once that write has turned out well.
    await this.lastWrite;
    if (!reply || this.signal.aborted) throw this.offline();
    return unwrap(reply.status, reply.body, schema);
  }

  /** Writes go one at a time, so that none is accepted by a server that the one before has wedged. */
  write<Schema extends z.ZodType>(method: string, path: string, schema: Schema, body?: object) {
    const written = this.lastWrite.then(async (): Promise<z.output<Schema>> => {
      refuseLongText(body);
      if (this.signal.aborted) throw this.offline();
      const reply = await this.exchange(method, path, body).catch(() => {
        throw new Failure("unknown_outcome", "td stopped answering during the write.");
      });
      try {
        return unwrap(reply.status, reply.body, schema);
      } catch (error) {
        if (reply.status >= 500) this.end(new Wedged("offline", `td failed during a write (${messageOf(error)}).`));
        else if (error instanceof Refusal) throw error;
        throw new Failure("unknown_outcome", `td failed during the write (${messageOf(error)}).`);
      }
    });
    this.lastWrite = written.catch(() => {});
    return written;
  }

  /** Calls back on every event of td's stream, pings included. Losing the stream ends the transport. */
  async listen(onEvent: () => void): Promise<void> {
    const parser = createParser({ onEvent });
    try {
      const stream = await this.open("GET", "/v1/events", undefined, STREAM_TIMEOUT);
      for await (const chunk of stream.setEncoding("utf8")) parser.feed(chunk);
    } catch {
      // However the stream ends, the remedy is the same.
    }
    this.end(new Error("The connection to td serve was lost."));
  }

  private offline(): Failure {
    return new Failure("offline", messageOf(this.signal.reason));
  }

  private async exchange(method: string, path: string, body?: object, timeout = REPLY_TIMEOUT) {
    try {
      const response = await this.open(method, path, body, timeout);
      return { status: response.statusCode ?? 0, body: await text(response) };
    } catch (error) {
      this.end(new Error(`td serve does not answer (${messageOf(error)}).`));
      throw error;
    }
  }

  /** Each request has its own connection: a kept one may close under a write, whose outcome is then unknown. */
  private open(method: string, path: string, body: object | undefined, timeout: number): Promise<IncomingMessage> {
    const headers = {
      ...(this.token && { authorization: `Bearer ${this.token}` }),
      ...(body && { "content-type": "application/json" }),
    };
    return new Promise((resolve, reject) => {
      const { port, signal } = this;
      signal.throwIfAborted();
      const sent = request({ host: "127.0.0.1", port, method, path, headers, timeout, signal, agent: false }, resolve);
      sent.on("timeout", () => sent.destroy(new Error(`no reply in ${timeout / 1000} s`)));
      sent.on("error", reject).end(body && JSON.stringify(body));
    });
  }
}
