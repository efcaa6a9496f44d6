import { setTimeout as sleep } from "node:timers/promises";
import { stampRead } from "#server/replica/records.ts";
import type { Replica } from "#server/replica/replica.ts";
import type { TdClient } from "#server/td/client.ts";
import { Refusal } from "#server/td/transport.ts";
import type { IssueDetail } from "#shared/td.ts";

const DETAILS_AT_ONCE = 16;

interface Manner {
  initial?: boolean;
  /** After each request, rest for this many times as long as it took: td's writers wait while we read. */
  rest?: number;
}

/** Reads issues from td into the replica. */
export class Reader {
  constructor(
    private readonly td: TdClient,
    private readonly replica: Replica,
    private readonly signal: AbortSignal,
  ) {}

  async details(ids: Iterable<string>, { initial, rest }: Manner = {}): Promise<void> {
    const queue = [...new Set(ids)];
    while (queue.length > 0) {
      const stamp = stampRead(initial);
      const found: IssueDetail[] = [];
      const gone: string[] = [];
      const read = async (id: string) => {
        try {
          const detail = await this.td.issue(id);
          // td finds an issue by its bare id too, but then leaves out its logs.
          if (detail.issue.id === id) found.push(detail);
        } catch (error) {
          if (!(error instanceof Refusal && error.status === 404)) throw error;
          gone.push(id);
        }
      };
      await Promise.all(queue.splice(0, DETAILS_AT_ONCE).map(read));
      this.replica.applyDetails(found, gone, stamp);
      if (queue.length > 0) await this.rest(stamp.began, rest);
    }
  }

  /** Tells whether these were all the unclosed issues. */
  async mostUrgent(): Promise<boolean> {
    const stamp = stampRead(true);
    const { issues, has_more } = await this.td.mostUrgent();
    this.replica.applyList(issues, stamp);
    return !has_more;
  }

  /** Returns the ids of all that td listed, and of those among them that the replica had wrong. */
  async list(closedToo: boolean, { initial, rest }: Manner, onPage?: (total: number) => void) {
    const listed = new Set<string>();
    const corrected: string[] = [];
    let stamp = stampRead(initial);
    for await (const { issues, total } of this.td.pages({ sort: "id", include_closed: String(closedToo) })) {
      for (const { id } of issues) listed.add(id);
      corrected.push(...this.replica.applyList(issues, stamp).issues.map(({ id }) => id));
      onPage?.(total);
      if (listed.size < total) await this.rest(stamp.began, rest);
      stamp = stampRead(initial);
    }
    return { listed, corrected };
  }

  /** A long read can miss an issue that moves meanwhile, so only its detail may say that it is gone. */
  async settleMissing(present: Set<string>): Promise<void> {
    await this.details([...this.replica.issues.keys()].filter((id) => !present.has(id)));
  }

  private async rest(began: number, factor = 0): Promise<void> {
    if (factor > 0) await sleep(Math.min((performance.now() - began) * factor, 3000), 0, { signal: this.signal });
  }
}
