import { isDeepStrictEqual } from "node:util";

export interface Delta<Item> {
  upsert: Item[];
  remove: string[];
  initial?: true;
}

/** Items by id, mirrored into every tab. Only what differs from the stored item is published, so never mutate one. */
export class Collection<Item extends { id: string }> {
  private readonly items = new Map<string, Item>();

  constructor(private readonly publish: (delta: Delta<Item>) => void) {}

  get(id: string): Item | undefined {
    return this.items.get(id);
  }

  values(): Item[] {
    return [...this.items.values()];
  }

  /** `initial` marks a first read, as opposed to something that just happened. */
  update(items: Item[], removed: string[] = [], initial = false): Delta<Item> {
    const upsert = items.filter((item) => !isDeepStrictEqual(item, this.items.get(item.id)));
    for (const item of upsert) this.items.set(item.id, item);
    const remove = removed.filter((id) => this.items.delete(id));
    const delta = { upsert, remove, ...(initial && { initial }) };
    if (upsert.length + remove.length > 0) this.publish(delta);
    return delta;
  }

  replace(items: Item[], initial = false): Delta<Item> {
    const kept = new Set(items.map((item) => item.id));
    const removed = [...this.items.keys()].filter((id) => !kept.has(id));
    return this.update(items, removed, initial);
  }
}
