import { memo } from "react";
import { STRIP_SPAN, STRIP_STEP } from "#shared/agents.ts";
import { HOUR, useClock } from "#web/ui/time.tsx";
import { plural } from "#web/ui/words.tsx";
import type { Worker } from "./roster.ts";

const STEPS = STRIP_SPAN / STRIP_STEP;
const HEIGHT = 28;
/** Above the tallest bar there is room for a handoff's dot. */
const TALLEST = 19;
const HOURS = STRIP_SPAN / HOUR;

const across = (steps: number) => `${(steps / STEPS) * 100}%`;
const clock = (time: number) => new Date(time).toTimeString().slice(0, 5);

/** An agent's last hours: bars for logs, dots for handoffs, and a dashed line where a new context began. */
function Plot({ bars, contexts }: Pick<Worker, "bars" | "contexts">) {
  const first = useClock((now) => Math.floor(now / STRIP_STEP)) - STEPS + 1;
  const steps = Array.from({ length: STEPS }, (_, index) => ({
    time: (first + index) * STRIP_STEP,
    logs: 0,
    handoffs: 0,
  }));
  for (const [number, logs, handoffs] of bars) {
    // The clock ticks only now and then, so a new step may come before it.
    const step = steps[Math.min(number - first, STEPS - 1)];
    if (!step) continue;
    step.logs += logs;
    step.handoffs += handoffs;
  }
  const most = Math.max(4, ...steps.map(({ logs }) => logs));
  const begun = contexts.filter((time) => time >= first * STRIP_STEP);
  const total = (of: "logs" | "handoffs") => steps.reduce((sum, step) => sum + step[of], 0);
  const summary = [
    plural(total("logs"), "log"),
    plural(total("handoffs"), "handoff"),
    plural(begun.length, "new context"),
  ];

  return (
    <svg
      role="img"
      aria-label={`Last ${HOURS} hours: ${summary.join(", ")}`}
      height={HEIGHT}
      className="w-full overflow-visible"
    >
      {/* One dash for each step, so that idle ones need no element. */}
      <line
        x2="100%"
        y1={HEIGHT - 1}
        y2={HEIGHT - 1}
        pathLength={STEPS}
        strokeWidth={2}
        strokeDasharray="0.7 0.3"
        strokeDashoffset={-0.15}
        className="stroke-line"
      />
      {steps.map(({ time, logs, handoffs }, index) => {
        if (logs + handoffs === 0) return null;
        const height = logs > 0 ? 3 + (TALLEST - 3) * Math.sqrt(logs / most) : 0;
        return (
          <g key={time}>
            <title>{`${clock(time)}: ${plural(logs, "log")}, ${plural(handoffs, "handoff")}`}</title>
            <rect
              x={across(index + 0.15)}
              y={HEIGHT - height}
              width={across(0.7)}
              height={height}
              rx={1}
              className="fill-accent/70"
            />
            {handoffs > 0 && (
              <circle cx={across(index + 0.5)} cy={HEIGHT - height - 5} r={2.5} className="fill-success" />
            )}
          </g>
        );
      })}
      {begun.map((time, index) => {
        const x = across(Math.min(time / STRIP_STEP - first, STEPS));
        return (
          <line
            key={index}
            x1={x}
            x2={x}
            y2={HEIGHT}
            strokeWidth={1.5}
            strokeDasharray="3 2"
            className="stroke-warning"
          >
            <title>{`${clock(time)}: new context`}</title>
          </line>
        );
      })}
    </svg>
  );
}

/** Any write makes the whole roster anew, and changes at most one strip. */
export const Strip = memo(Plot, (before, after) => JSON.stringify(before) === JSON.stringify(after));

export function StripLegend() {
  return (
    <p className="flex flex-wrap items-center gap-x-3 text-muted text-xs *:inline-flex *:items-center *:gap-1.5">
      <span>Last {HOURS} hours</span>
      <span>
        <span className="h-2.5 w-1 rounded-xs bg-accent/70" /> Logs
      </span>
      <span>
        <span className="size-1.5 rounded-full bg-success" /> Handoff
      </span>
      <span>
        <span className="h-3 border-warning border-l-[1.5px] border-dashed" /> New context
      </span>
    </p>
  );
}
