import clsx from "clsx";
import { useEffect, useMemo, useRef } from "react";
import type { Finding } from "#shared/context.ts";
import { useParam } from "#web/live/url.ts";
import { VirtualList, type VirtualListHandle } from "#web/ui/virtual-list.tsx";
import { Highlighted, toWords } from "#web/ui/words.tsx";
import { Problem } from "./findings.tsx";
import { Cut } from "./rendered.tsx";

const LINES_ABOVE = 5;

interface SourceProps {
  text: string;
  /** The line to bring into view. */
  target: number;
  cutAt: number | null;
  findings: Finding[];
}

/** A file as it was typed, with each finding under its line. */
export function Source({ text, target, cutAt, findings }: SourceProps) {
  const list = useRef<VirtualListHandle>(null);
  const words = toWords(useParam("q"));
  const lines = useMemo(
    () =>
      text
        .trimEnd()
        .split("\n")
        .map((content, row) => ({ key: `${row + 1}`, content })),
    [text],
  );
  useEffect(() => list.current?.scrollTo(Math.max(0, target - 1 - LINES_ABOVE), "start"), [target]);

  return (
    <VirtualList ref={list} label="Lines" items={lines} itemHeight={20} focusable>
      {({ key, content }, row) => (
        <div className="px-4">
          {row + 1 === cutAt && <Cut />}
          <div
            aria-current={row + 1 === target}
            className="flex gap-3 font-mono text-xs leading-5 aria-[current=true]:bg-accent-soft"
          >
            <span className="w-9 shrink-0 select-none text-right text-muted">{key}</span>
            <span className={clsx("min-w-0 whitespace-pre-wrap", cutAt && row + 1 >= cutAt && "text-muted")}>
              <Highlighted text={content} words={words} />
            </span>
          </div>
          {findings
            .filter(({ line }) => line === row + 1)
            .map(({ problem, advice }) => (
              <p key={problem} className="my-1 ml-12 flex gap-2 rounded-md bg-warning-soft px-2.5 py-1.5">
                <Problem problem={problem} advice={advice} />
              </p>
            ))}
        </div>
      )}
    </VirtualList>
  );
}
