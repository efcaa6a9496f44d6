import { EventEmitter } from "node:events";
import { isDeepStrictEqual } from "node:util";

interface Delta<Item> {
  upsert: Item[];
  remove: string[];
  initial?: true;
}

/** Items by id, mirrored into every tab. Only what differs from the stored item is published, so never mutate one. */
export class Collection<Item extends { id: string }> extends EventEmitter<{ change: [Delta<Item>] }> {
  private readonly items = new Map<string, Item>();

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
    if (upsert.length + remove.length > 0) this.emit("change", delta);
    return delta;
  }

  /** Puts these in the place of all items, or of those that `isReplaced` picks. */
  replace(items: Item[], initial = false, isReplaced = (_: Item) => true): Delta<Item> {
    const kept = new Set(items.map((item) => item.id));
    const removed = this.values().filter((item) => isReplaced(item) && !kept.has(item.id));
    return this.update(
      items,
      removed.map(({ id }) => id),
      initial,
    );
  }
}
