import type { MarkedToken, Token } from "marked";
import type { ReactNode } from "react";
import { lexInline } from "#shared/literal-marks.ts";

/** The lexer is quadratic on some text. */
const LONGEST = 1000;

function plainly(tokens: Token[]): ReactNode[] {
  return (tokens as MarkedToken[]).map((token, index) => {
    if (token.type === "strong" || token.type === "em") return plainly(token.tokens);
    if (token.type !== "codespan") return token.raw;
    return (
      <code key={index} className="font-mono text-xs">
        {token.text}
      </code>
    );
  });
}

/** A line of Markdown inside a link or a comparison, where only code keeps its look. */
export function Inline({ text }: { text: string }) {
  return text.length > LONGEST ? text : plainly(lexInline(text));
}
