import { withLineEnds } from "#shared/line-ends.ts";

/** How agents refer to a remark: `#2 Fixed`, and the ways in which they stray from that. */

export interface Reply {
  numbers: number[];
  text: string;
}

const MORE = String.raw`(?:(?:, ?| and | ?& ?)#\d{1,4})*`;
const NAMED = new RegExp(
  String.raw`^(?:[-*] )?\**(?:(?:re:?|reply to) )?(?:#|remark #?|(?<=re:? |to ))(\d{1,4}${MORE})\b[*:.),]*(?: +[-–—])?(?: +|$)`,
  "i",
);
const BARE = /^(\d{1,4})(?:[:.)]| +[-–—])(?: +|$)/;
/** Several replies on one line. */
const NEXT_SENTENCE = /(?<=[.;!?]) +(?=#\d{1,4}\b)/;

/**
 * Splits a text at each line or sentence that begins by naming a remark. Bare numbers count only where `allowsBare`, and if the
 * text begins with one: otherwise they are a list of the agent's own. `rest` is what stands before the first.
 */
export function parseReplies(
  written: string,
  isKnown: (number: number) => boolean,
  allowsBare: boolean,
): { rest: string; replies: Reply[] } {
  const lines = withLineEnds(written).trim().split(/\r?\n/);
  const isBare = allowsBare && BARE.test(lines[0] ?? "");
  const parts: Array<{ numbers: number[]; lines: string[] }> = [{ numbers: [], lines: [] }];
  let inCode = false;
  for (const line of lines) {
    for (const [index, sentence] of (inCode ? [line] : line.split(NEXT_SENTENCE)).entries()) {
      const [start = "", list = ""] = (!inCode && (NAMED.exec(sentence) ?? (isBare && BARE.exec(sentence)))) || [];
      const numbers = (list.match(/\d+/g) ?? []).map(Number).filter(isKnown);
      const { lines = [] } = parts.at(-1) ?? {};
      if (numbers.length > 0) parts.push({ numbers, lines: [sentence.slice(start.length)] });
      else lines.push(index > 0 ? `${lines.pop()} ${sentence}` : sentence);
    }
    if (/^\s*```/.test(line)) inCode = !inCode;
  }
  const [first, ...replies] = parts.map(({ numbers, lines }) => ({ numbers, text: lines.join("\n").trim() }));
  return { rest: first?.text ?? "", replies: replies.filter(({ text }) => text) };
}
