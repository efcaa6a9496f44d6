import { Focus } from "lucide-react";
import { useLayoutEffect, useRef, useState } from "react";
import { StatusIcon } from "#web/issue/icons.tsx";
import { keyOf, refOf } from "#web/live/issue-ref.ts";
import { setParams, useParam } from "#web/live/url.ts";
import { Button } from "#web/ui/button.tsx";
import { Picker } from "#web/ui/picker.tsx";
import { plural } from "#web/ui/words.tsx";
import { linkedIds, MOST_NODES, viewOf } from "./dependencies.ts";
import { Graph } from "./graph.tsx";
import { Nothing, Tile } from "./tile.tsx";
import type { Plan } from "./use-plan.ts";

const METHOD = `Unclosed issues that wait for another, or that another waits for. An arrow points from what comes first to what waits. Past ${MOST_NODES} issues, or with too many arrows to follow, only one issue's neighbourhood is drawn: at first that of the issue which the most wait for. Drag to move; pinch, or hold Ctrl and scroll, to zoom.`;

/** The width of an element as it first nears the screen, and 0 until then. */
function useWidthOnceSeen() {
  const ref = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new IntersectionObserver((entries) => {
      const seen = entries.find(({ isIntersecting }) => isIntersecting);
      if (seen) setWidth((known) => known || seen.boundingClientRect.width);
    });
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);
  return [ref, width] as const;
}

export function GraphTile({ project, plan }: { project: string; plan: Plan }) {
  const [ref, width] = useWidthOnceSeen();
  const around = refOf(useParam("around"));
  const chosen = around.project === project ? around.id : undefined;
  const view = viewOf(plan.links, chosen);
  const linked = linkedIds(plan.links);
  const centreOn = (id: string) => setParams({ around: keyOf({ project, id }) });
  const options = () =>
    [...linked].flatMap((id) => {
      const row = plan.byId.get(id);
      return row
        ? {
            value: id,
            label: row.title,
            hint: id,
            icon: <StatusIcon status={row.status} />,
            selected: id === view.centre,
          }
        : [];
    });

  const controls = linked.size > 0 && (
    <>
      <span>
        {view.centre && `${view.ids.length} of `}
        {plural(linked.size, "linked issue")}
      </span>
      <Picker icon={Focus} label="Centre on an issue" options={options} onPick={centreOn}>
        {view.centre ? `Around ${view.centre}` : "Centre on…"}
      </Picker>
      {chosen && (
        <Button variant="quiet" onClick={() => setParams({ around: null })}>
          Reset
        </Button>
      )}
    </>
  );

  return (
    <Tile title="Dependencies" method={METHOD} aside={controls} className="col-span-full">
      <div ref={ref} className={linked.size > 0 ? "min-h-35" : undefined}>
        {linked.size === 0 && <Nothing>No unclosed issue waits for another. Agents link them with td dep add.</Nothing>}
        {linked.size > 0 && width > 0 && <Graph plan={plan} view={view} width={width} onCentre={centreOn} />}
      </div>
    </Tile>
  );
}
