import { setTimeout as sleep } from "node:timers/promises";
import type { Replica } from "#server/replica/replica.ts";
import type { Reader } from "./reader.ts";

/** From this many issues on, the activity list takes several times as long as a guess at what changed. */
const LARGE_PROJECT = 3000;
const REMEMBERED = 6;
/** Where agents start, create and edit issues. The quicker list comes first. */
const LIKELY_STATUSES = ["in_progress", "open"];
/** How long a tab needs to fetch and show one changed issue, before the activity list takes up td. */
const SHOWING = 40;

/** In a large project, looks for a change where agents mostly write. The activity list is read in any case. */
export class Guesser {
  /** Issues, newest first. */
  private lastWritten: string[] = [];

  constructor(
    private readonly reader: Reader,
    private readonly replica: Replica,
  ) {}

  /** `written` is oldest first. */
  remember(written: string[]): void {
    this.lastWritten = [...new Set([...written.toReversed(), ...this.lastWritten])].slice(0, REMEMBERED);
  }

  async guess(): Promise<void> {
    if (this.replica.issues.size >= LARGE_PROJECT && (await this.findsNews())) await sleep(SHOWING);
  }

  private async findsNews(): Promise<boolean> {
    if (await this.reader.details(this.lastWritten)) return true;
    for (const status of LIKELY_STATUSES) if (await this.reader.lastEdited(status)) return true;
    return false;
  }
}
