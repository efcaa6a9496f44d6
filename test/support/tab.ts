import { WebSocket } from "ws";
import {
  type CollectionName,
  type Collections,
  type Frame,
  type OnDemand,
  type ProjectInfo,
  type Row,
  type ServerEvent,
  SOCKET_PATH,
  SOCKET_PROTOCOL,
} from "#shared/protocol.ts";
import type { ScratchProject } from "./project.ts";

const TIMEOUT = 75_000;

/** A project by its id, or by its place on disk. */
type Which = string | Pick<ScratchProject, "root" | "tracker">;

/** A socket client that mirrors the collections as the page does. */
export class Tab {
  projects: ProjectInfo[] = [];
  /** Everything received, in order. */
  readonly events: ServerEvent[] = [];
  bytes = 0;
  private seq = 0;
  private readonly collections = new Map<string, Map<string, { id: string }>>();
  private readonly waiters = new Set<() => void>();

  private constructor(readonly socket: WebSocket) {
    socket.on("message", (data) => this.receive(String(data)));
  }

  /** Resolves once it has its snapshot. */
  static async open(origin: string, secret: string, headers: Record<string, string> = {}): Promise<Tab> {
    const socket = new WebSocket(origin.replace("http", "ws") + SOCKET_PATH, [SOCKET_PROTOCOL, secret], { headers });
    const tab = new Tab(socket);
    await new Promise((resolve, reject) => socket.on("open", resolve).on("error", reject));
    await tab.until(() => tab.events.length > 0);
    return tab;
  }

  info(which: Which): ProjectInfo | undefined {
    return this.projects.find(({ id, root, tracker }) =>
      typeof which === "string" ? id === which : root === which.root && tracker === which.tracker.kind,
    );
  }

  /** `/api/projects/ID`. */
  api(which: Which): string {
    return `/api/projects/${this.info(which)?.id}`;
  }

  items<Name extends CollectionName>(which: Which, name: Name): Array<Collections[Name]> {
    return [...this.collection(this.info(which)?.id, name).values()] as Array<Collections[Name]>;
  }

  row(which: Which, id: string): Row | undefined {
    return this.collection(this.info(which)?.id, "rows").get(id) as Row | undefined;
  }

  /** Resolves with the first truthy result, checking after every frame. */
  until<Result>(check: () => Result): Promise<NonNullable<Result>> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        this.waiters.delete(waiter);
        reject(new Error(`Never true: ${check}\nProjects: ${JSON.stringify(this.projects)}`));
      }, TIMEOUT);
      const waiter = () => {
        const result = check();
        if (!result) return;
        clearTimeout(timer);
        this.waiters.delete(waiter);
        resolve(result);
      };
      this.waiters.add(waiter);
      waiter();
    });
  }

  /** Waits until every project is live and indexed. */
  async ready(): Promise<this> {
    await this.until(() => this.projects.every(({ state, indexed }) => state === "live" && indexed));
    return this;
  }

  /** Asks for collections that are sent only on demand, in place of those asked for before. */
  watch(...names: OnDemand[]): void {
    this.socket.send(JSON.stringify(names));
  }

  close(): void {
    this.socket.terminate();
  }

  private collection(project: string | undefined, name: CollectionName) {
    const key = `${project} ${name}`;
    const items = this.collections.get(key) ?? new Map<string, { id: string }>();
    this.collections.set(key, items);
    return items;
  }

  private receive(data: string): void {
    const { seq, events }: Frame = JSON.parse(data);
    if (seq !== this.seq++) throw new Error(`Frame ${seq} came out of order`);
    this.bytes += Buffer.byteLength(data);
    for (const event of events) {
      this.events.push(event);
      if (event.type === "hello" || event.type === "projects") this.projects = event.projects;
      if (event.type !== "change") continue;
      const items = this.collection(event.project, event.collection);
      if (event.whole) items.clear();
      for (const item of event.upsert) items.set(item.id, item);
      for (const id of event.remove) items.delete(id);
    }
    for (const waiter of this.waiters) waiter();
  }
}
