import type { EventEmitter } from "node:events";
import type { WebSocket } from "@fastify/websocket";
import { z } from "zod";
import type { Project } from "#server/projects/project.ts";
import type { Projects } from "#server/projects/projects.ts";
import type { Values } from "#server/state/values.ts";
import {
  type Change,
  type CollectionName,
  HEARTBEAT_MS,
  isOnDemand,
  ON_DEMAND,
  type OnDemand,
  type ServerEvent,
} from "#shared/protocol.ts";

/** A tab is dropped when it is this far behind, or misses a ping. It gets a new snapshot when it reconnects. */
const MAX_BACKLOG_BYTES = 8_000_000;

const watchListSchema = z.array(z.enum(ON_DEMAND));

const namesIn = (project: Project) => Object.keys(project.collections) as CollectionName[];

/** The types cannot tie a collection's name to its items in a loop. */
const changeOf = (project: Project, collection: CollectionName, delta: object) =>
  ({ type: "change", project: project.id, collection, ...delta }) as Change;

const snapshotOf = (project: Project, names: CollectionName[]) =>
  names.map((name) =>
    changeOf(project, name, { upsert: project.collections[name].values(), remove: [], initial: true }),
  );

class Tab {
  watching = new Set<OnDemand>();
  private seq = 0;
  private answered = true;
  private allowance = MAX_BACKLOG_BYTES;

  constructor(private readonly socket: WebSocket) {
    const pinging = setInterval(() => this.ping(), HEARTBEAT_MS);
    socket.on("close", () => clearInterval(pinging));
    socket.on("pong", () => {
      this.answered = true;
    });
  }

  wants(event: ServerEvent): boolean {
    return event.type !== "change" || !isOnDemand(event.collection) || this.watching.has(event.collection);
  }

  /** `events` is JSON already, so that all tabs share the work. A first read, however large, is not a backlog. */
  send(events: string, initial: boolean): void {
    if (this.socket.bufferedAmount === 0) this.allowance = MAX_BACKLOG_BYTES;
    if (initial) this.allowance += Buffer.byteLength(events);
    if (this.socket.bufferedAmount > this.allowance) this.socket.terminate();
    else this.socket.send(`{"seq":${this.seq++},"events":${events}}`);
  }

  /** A page's script never sees a ping, so an empty frame goes with it. */
  private ping(): void {
    if (this.answered) {
      this.socket.ping();
      this.send("[]", false);
    } else this.socket.terminate();
    this.answered = false;
  }
}

/** Gives each tab a snapshot, then everything that the projects publish. */
export class Tabs {
  private readonly tabs = new Set<Tab>();
  private pending: ServerEvent[] = [];

  constructor(
    private readonly projects: Projects,
    private readonly values: Values,
    private readonly build: string,
  ) {
    projects.on("publish", (event) => this.queue(event));
    values.on("publish", (event) => this.queue(event));
    projects.on("opened", (project) => this.follow(project));
    for (const project of projects.all()) this.follow(project);
  }

  private follow(project: Project): void {
    for (const name of namesIn(project)) {
      const collection: EventEmitter = project.collections[name];
      collection.on("change", (delta) => project.signal.aborted || this.queue(changeOf(project, name, delta)));
    }
  }

  welcome(socket: WebSocket): void {
    const stored = this.values.snapshot();
    this.flush();
    const tab = new Tab(socket);
    const snapshot = this.projects.all().flatMap((project) =>
      snapshotOf(
        project,
        namesIn(project).filter((name) => !isOnDemand(name)),
      ),
    );
    const hello: ServerEvent = {
      type: "hello",
      build: this.build,
      demo: this.projects.showsDemo,
      projects: this.projects.infos(),
    };
    tab.send(JSON.stringify([hello, stored, ...snapshot]), true);
    this.tabs.add(tab);
    socket.on("close", () => this.tabs.delete(tab));
    socket.on("message", (data) => {
      try {
        this.watch(tab, new Set(watchListSchema.parse(JSON.parse(String(data)))));
      } catch {
        socket.close(1008, "Expected a JSON array of the collections to watch.");
      }
    });
  }

  private watch(tab: Tab, names: Set<OnDemand>): void {
    this.flush();
    const added = [...names].filter((name) => !tab.watching.has(name));
    const changes = this.projects.all().flatMap((project) => snapshotOf(project, added));
    tab.watching = names;
    if (changes.length > 0) tab.send(JSON.stringify(changes.map((change) => ({ ...change, whole: true }))), true);
  }

  /** A microtask makes one frame of one change's events, and still sends it before the write's answer. */
  private queue(event: ServerEvent): void {
    const isWanted = [...this.tabs].some((tab) => tab.wants(event));
    if (isWanted && this.pending.push(event) === 1) queueMicrotask(() => this.flush());
  }

  private flush(): void {
    const events = this.pending;
    if (events.length === 0) return;
    this.pending = [];
    const encoded = events.map((event) => ({ event, json: JSON.stringify(event) }));
    const initial = events.some((event) => event.type === "change" && event.initial);
    for (const tab of this.tabs) {
      const wanted = encoded.flatMap(({ event, json }) => (tab.wants(event) ? json : []));
      if (wanted.length > 0) tab.send(`[${wanted.join()}]`, initial);
    }
  }
}
