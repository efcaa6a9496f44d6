import clsx from "clsx";
import { CornerDownRight, Signpost } from "lucide-react";
import { useMemo } from "react";
import type { Decision } from "#shared/agents.ts";
import type { ProjectInfo } from "#shared/protocol.ts";
import { ProjectName, SessionName } from "#web/issue/badges.tsx";
import { EVENT_GROUPS, EVENT_LOOKS } from "#web/issue/event-looks.ts";
import { SearchField } from "#web/list/search-box.tsx";
import { rowOf, useItems } from "#web/live/hooks.ts";
import type { Located } from "#web/live/mirror.ts";
import { useLive } from "#web/live/store.ts";
import { useParam, useParams } from "#web/live/url.ts";
import { useWatch } from "#web/live/watch.ts";
import { Empty } from "#web/ui/notice.tsx";
import { Ago } from "#web/ui/time.tsx";
import { fold, toWords } from "#web/ui/words.tsx";
import { FILTERS, Filters, passes } from "./filters.tsx";
import { SteadyList } from "./steady-list.tsx";
import { IssueTitle, Line } from "./text.tsx";

type Item = Located<Decision>;

const searchTexts = new WeakMap<Item, { title?: string; text: string }>();

function searchTextOf(item: Item): string {
  const title = rowOf(useLive.getState(), { project: item.project, id: item.issue })?.title;
  const known = searchTexts.get(item);
  if (known && known.title === title) return known.text;
  const text = fold([item.text, item.issue, title, item.results?.join(" ")].join(" "));
  searchTexts.set(item, { title, text });
  return text;
}

function Entry({ item, words }: { item: Item; words: string[] }) {
  const { project, kind, results } = item;
  const { icon: Icon, colour, name } = EVENT_LOOKS[kind];
  return (
    <div className="flex gap-2.5 border-line/60 border-b px-4 py-3">
      <Icon className={clsx("mt-0.75", colour)} />
      <div className="flex min-w-0 grow @3xl:flex-row flex-col gap-x-8 gap-y-1">
        <div className="flex min-w-0 max-w-[75ch] grow flex-col gap-1 whitespace-pre-line text-base leading-5 @3xl:basis-0">
          <p>
            <span className={clsx("mr-2 font-medium", colour)}>{name}</span>
            <Line text={item.text} words={words} />
          </p>
          {results?.map((result, index) => (
            <p key={index} className="flex gap-2">
              <CornerDownRight className="mt-0.75 text-success" />
              <span>
                <span className="mr-2 font-medium text-success">Result</span>
                <Line text={result} words={words} />
              </span>
            </p>
          ))}
          {kind === "tried" && results?.length === 0 && <p className="text-muted text-xs">No result was logged.</p>}
        </div>
        <div className="text-xs leading-5 @3xl:ml-auto @3xl:w-80">
          <IssueTitle issue={{ project, id: item.issue }} words={words} />
          <p className="flex flex-wrap gap-x-2 text-muted">
            <ProjectName project={project} />
            <SessionName project={project} session={item.session} />
            <Ago time={item.time} />
            {item.handedOff && <span>in a handoff</span>}
          </p>
        </div>
      </div>
    </div>
  );
}

export function Decisions({ projects }: { projects: ProjectInfo[] }) {
  const arrived = useWatch("decisions") && projects.every(({ indexed, state }) => indexed || state === "failed");
  const unsorted = useItems("decisions", projects);
  const filters = useParams(FILTERS);
  const search = useParam("q");
  const words = useMemo(() => toWords(search), [search]);
  const all = useMemo(() => unsorted.toReversed().sort((a, b) => b.time - a.time), [unsorted]);
  const items = useMemo(() => {
    const matches = (item: Item) => words.every((word) => searchTextOf(item).includes(word));
    return all.filter((item) => passes(item, EVENT_LOOKS[item.kind].group, filters) && matches(item));
  }, [all, filters, words]);

  return (
    <div className="@container flex min-h-0 grow flex-col">
      <div className="flex shrink-0 flex-wrap items-center gap-x-3 gap-y-1 border-b py-1.5 pr-2 pl-4">
        <SearchField label="Search decisions" placeholder="Search decisions and approaches" />
        <span role="status" className="text-muted text-xs tabular-nums">
          {arrived ? `${items.length.toLocaleString("en")} of ${all.length.toLocaleString("en")}` : "Reading the logs…"}
        </span>
        <Filters items={all} kinds={{ decision: EVENT_GROUPS.decision, attempt: EVENT_GROUPS.attempt }} />
      </div>
      {items.length > 0 && (
        <SteadyList key={JSON.stringify([filters, words])} label="Decisions" items={items} itemHeight={68}>
          {(item) => <Entry item={item} words={words} />}
        </SteadyList>
      )}
      {items.length === 0 && arrived && (
        <Empty icon={Signpost} title={all.length > 0 ? "No decision matches" : "No decisions yet"}>
          <p>
            {all.length > 0
              ? "Try fewer words, or clear a filter."
              : "Agents record them with td log --decision, --tried and --result, and in their handoffs."}
          </p>
        </Empty>
      )}
    </div>
  );
}
