import { DAY } from "#web/ui/time.tsx";
import { BarChart } from "./bar-chart.tsx";
import { WEEKS } from "./figures.ts";
import { Nothing, Tile } from "./tile.tsx";
import { type Plan, weeksOf } from "./use-plan.ts";

const WEEKS_METHOD = `Issues by the week, from Monday in your time zone, in which they were created and in which they were last closed. td keeps no earlier closing, so a reopened issue drops out, as does one that was closed by an edit and has no closing time. A project with nothing in the last ${WEEKS} weeks shows its last active ones.`;
const AGES_METHOD = "Every unclosed issue, by the time since it was created.";

const weekLabel = new Intl.DateTimeFormat("en", { month: "short", day: "numeric" });

function Key({ colour, children }: { colour: string; children: string }) {
  return (
    <span className="flex items-center gap-1.5">
      <span className={`size-2 rounded-xs ${colour}`} />
      {children}
    </span>
  );
}

export function Charts({ project, plan }: { project: string; plan: Plan }) {
  const { ages, now } = plan;
  const weeks = weeksOf(plan);
  const year = new Date(weeks.at(-1)?.start ?? now).getFullYear();
  const legend = (
    <>
      {now - (weeks.at(-1)?.start ?? now) > 8 * DAY && <span>Last active in {year}</span>}
      <Key colour="bg-accent/50">Created</Key>
      <Key colour="bg-success/80">Closed</Key>
    </>
  );
  return (
    <>
      <Tile title="Created and closed per week" method={WEEKS_METHOD} aside={legend}>
        <div className="mt-auto h-32">
          <BarChart
            project={project}
            fills={["fill-accent/50", "fill-success/80"]}
            groups={weeks.map(({ start, created, closed }) => ({
              label: weekLabel.format(start),
              figures: [created, closed],
            }))}
          />
        </div>
      </Tile>
      <Tile title="Age of open work" method={AGES_METHOD}>
        {ages.some(({ rows }) => rows.length > 0) ? (
          <div className="mt-auto h-32">
            <BarChart
              project={project}
              fills={["fill-accent/50"]}
              groups={ages.map((age) => ({ label: age.label, figures: [age] }))}
            />
          </div>
        ) : (
          <Nothing>Everything is closed.</Nothing>
        )}
      </Tile>
    </>
  );
}
