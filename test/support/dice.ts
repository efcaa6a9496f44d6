import { createHash } from "node:crypto";

/** Random choices that repeat with their seed. */
export class Dice {
  private throws = 0;

  constructor(private readonly seed: string) {}

  below = (limit: number) =>
    createHash("sha256")
      .update(`${this.seed}/${this.throws++}`)
      .digest()
      .readUInt32BE() % limit;
  chance = (percent: number) => this.below(100) < percent;
  pick = <Item>(items: readonly Item[]) => items[this.below(items.length)] as Item;
  /** Each choice with the given chance. */
  some = <Item>(percent: number, ...choices: Item[]) => choices.filter(() => this.chance(percent));
}
