import { z } from "zod";
import type { BoardFields, BoardOrder } from "#shared/boards.ts";
import type { Values } from "#shared/edits.ts";
import {
  boardSchema,
  boardViewSchema,
  healthSchema,
  type Issue,
  issueDetailSchema,
  issuePageSchema,
  monitorSchema,
  sessionsSchema,
  transitionReplySchema,
} from "#shared/td.ts";
import type { Transition } from "#shared/vocabulary.ts";
import type { Transport } from "./transport.ts";

const PAGE_SIZE = 1000;
const FIRST_PAGE_SIZE = 100;
/** Pages overlap, because a delete between two of them shifts the rest up. */
const PAGE_OVERLAP = 10;
/** TDQ silently scans no more issues than this. */
export const TDQ_SCAN_LIMIT = 10_000;

const boardsSchema = z.object({ boards: z.array(boardSchema) });
const boardReplySchema = z.object({ board: boardSchema });
const createdSchema = z.object({ issue: z.object({ id: z.string() }) });
const ignored = z.unknown();

/** A path whose every value stays one segment. */
function route(parts: TemplateStringsArray, ...values: string[]): string {
  return String.raw(parts, ...values.map((value) => encodeURIComponent(value.toWellFormed())));
}

interface Attribution {
  reviewed_by?: string;
  self_review?: boolean;
}

type Fields = Values & { labels?: string[] };

/** td ignores null, and clears a field that is sent empty. */
const toBody = (fields: Fields) =>
  Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, value === null ? "" : value]));

/** td's HTTP API, one method for each call. */
export class TdClient {
  constructor(private readonly http: Transport) {}

  async changeToken(): Promise<number> {
    return Number((await this.http.read("/health", healthSchema)).change_token);
  }

  /** A search that matches nothing keeps the reply small. This call writes to the database, so it causes a notice. */
  monitor() {
    return this.http.read("/v1/monitor?search_mode=text&search=%01%02%03", monitorSchema);
  }

  async sessions() {
    return (await this.http.read("/v1/sessions", sessionsSchema)).sessions;
  }

  async boards() {
    return (await this.http.read("/v1/boards", boardsSchema)).boards;
  }

  async boardOrder(id: string): Promise<BoardOrder> {
    const { board, issues } = await this.http.read(route`/v1/boards/${id}?include_closed=true`, boardViewSchema);
    const ids = (pinned: boolean) => issues.filter((card) => card.has_position === pinned).map((card) => card.issue.id);
    const [pinned, rest] = [ids(true), ids(false)];
    if (board.query) return { pinned, rest };

    // With no query, td breaks ties another way when it leaves closed issues out, as `td board show` does.
    const shown = await this.http.read(route`/v1/boards/${id}`, boardViewSchema);
    const unpinned = new Set(rest);
    const unclosed = new Set(shown.issues.map(({ issue }) => issue.id).filter((card) => unpinned.has(card)));
    const inOrder = unclosed.values();
    return { pinned, rest: rest.map((card) => (unclosed.has(card) && inOrder.next().value) || card) };
  }

  async createBoard(fields: BoardFields) {
    return (await this.http.write("POST", "/v1/boards", boardReplySchema, fields)).board;
  }

  async updateBoard(id: string, fields: Partial<BoardFields>) {
    return (await this.http.write("PATCH", route`/v1/boards/${id}`, boardReplySchema, fields)).board;
  }

  async deleteBoard(id: string): Promise<void> {
    await this.http.write("DELETE", route`/v1/boards/${id}`, ignored);
  }

  /** `slot` counts from 1 over all the board's pins, hidden ones and the card's own included. */
  async pin(board: string, id: string, slot: number): Promise<void> {
    await this.http.write("POST", route`/v1/boards/${board}/issues`, ignored, { issue_id: id, position: slot });
  }

  async unpin(board: string, id: string): Promise<void> {
    await this.http.write("DELETE", route`/v1/boards/${board}/issues/${id}`, ignored);
  }

  /** td would save a board whose query names an unknown field, and then fail to read it. A search refuses it. */
  async checkQuery(tdq = ""): Promise<void> {
    const query = new URLSearchParams({ search: tdq, search_mode: "tdq", limit: "1" });
    if (tdq) await this.http.read(`/v1/issues?${query}`, ignored);
  }

  /** Listed issues have a blank description and acceptance. */
  async *pages(filter: Record<string, string>): AsyncGenerator<{ issues: Issue[]; total: number }> {
    for (let offset = 0, more = true; more; offset += PAGE_SIZE - PAGE_OVERLAP) {
      const query = new URLSearchParams({ ...filter, limit: String(PAGE_SIZE), offset: String(offset) });
      const page = await this.http.read(`/v1/issues?${query}`, issuePageSchema);
      more = page.has_more;
      yield page;
    }
  }

  /** Enough unclosed issues for a first screen. */
  mostUrgent() {
    return this.http.read(`/v1/issues?sort=priority&limit=${FIRST_PAGE_SIZE}`, issuePageSchema);
  }

  /** The ids that match a TDQ query, in td's order, closed issues included. */
  async query(tdq: string): Promise<string[]> {
    const ids = new Set<string>();
    for await (const { issues } of this.pages({ search: tdq, search_mode: "tdq", include_closed: "true" })) {
      for (const { id } of issues) ids.add(id);
    }
    return [...ids];
  }

  issue(id: string) {
    return this.http.read(route`/v1/issues/${id}?with=reviews`, issueDetailSchema);
  }

  /** Returns the new issue's id. */
  async create(fields: Fields): Promise<string> {
    return (await this.http.write("POST", "/v1/issues", createdSchema, toBody(fields))).issue.id;
  }

  async edit(id: string, fields: Fields): Promise<void> {
    await this.http.write("PATCH", route`/v1/issues/${id}`, ignored, toBody(fields));
  }

  async delete(id: string): Promise<void> {
    await this.http.write("DELETE", route`/v1/issues/${id}`, ignored);
  }

  async addDependency(id: string, depends_on: string): Promise<void> {
    await this.http.write("POST", route`/v1/issues/${id}/dependencies`, ignored, { depends_on });
  }

  async removeDependency(id: string, dependency: string): Promise<void> {
    await this.http.write("DELETE", route`/v1/issues/${id}/dependencies/${dependency}`, ignored);
  }

  async focus(issue_id: string | null): Promise<void> {
    await this.http.write("PUT", "/v1/focus", ignored, { issue_id });
  }

  /** Returns the other issues that td moved as a consequence. */
  async transition(id: string, name: Transition, body: Attribution & { reason?: string }): Promise<Issue[]> {
    const { cascades } = await this.http.write("POST", route`/v1/issues/${id}/${name}`, transitionReplySchema, body);
    return [...cascades.parent_status_updates, ...cascades.auto_unblocked];
  }

  async recordReview(id: string, body: Attribution & { decision: string; summary: string }): Promise<void> {
    await this.http.write("POST", route`/v1/issues/${id}/reviews`, ignored, body);
  }

  /** td overwrites whatever fields it is sent, so send only those that changed. */
  async addComment(id: string, text: string): Promise<void> {
    await this.http.write("POST", route`/v1/issues/${id}/comments`, ignored, { text });
  }

  async deleteComment(id: string, comment: string): Promise<void> {
    await this.http.write("DELETE", route`/v1/issues/${id}/comments/${comment}`, ignored);
  }
}
