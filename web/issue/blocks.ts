import type { Hunk } from "#shared/review.ts";

/** A run of changed lines: `removed` of them from line `before` on became `added` from line `after` on. */
export interface Block {
  before: number;
  after: number;
  removed: number;
  added: number;
  lines: string[];
}

export function blocksOf(hunks: Hunk[]): Block[] {
  const blocks: Block[] = [];
  for (const { oldStart, newStart, lines } of hunks) {
    let [before, after] = [oldStart, newStart];
    let block: Block | undefined;
    for (const line of lines) {
      if (line[0] === "\\") continue;
      block = line[0] === " " ? undefined : (block ?? { before, after, removed: 0, added: 0, lines: [] });
      if (block?.lines.length === 0) blocks.push(block);
      block?.lines.push(line);
      if (line[0] !== "+") before++;
      if (line[0] !== "-") after++;
      if (block) Object.assign(block, { removed: before - block.before, added: after - block.after });
    }
  }
  return blocks;
}

/** The number after the change of a line from before it. One that went gets the place of what replaced it. */
export function lineAfter(blocks: Block[], line: number): number {
  const block = blocks.findLast(({ before }) => before <= line);
  if (!block) return line;
  const offset = line - block.before;
  return (
    block.after +
    (offset < block.removed ? Math.min(offset, Math.max(block.added - 1, 0)) : offset - block.removed + block.added)
  );
}
