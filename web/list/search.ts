import { type UseQueryResult, useQueries } from "@tanstack/react-query";
import { ascending } from "d3-array";
import { useCallback, useEffect, useMemo, useState } from "react";
import type { QueryResult, Reply, SearchHit } from "#shared/api.ts";
import type { ProjectInfo } from "#shared/protocol.ts";
import { sortOf } from "#shared/query-sort.ts";
import { matcherOf } from "#web/issue/match-words.ts";
import { keyOf } from "#web/live/issue-ref.ts";
import { liveQuery } from "#web/live/queries.ts";
import type { IssueRow } from "#web/live/store.ts";
import { isField } from "#web/ui/fields.ts";
import { useHeld } from "#web/ui/hold-still.ts";
import { bareSearch, toWords } from "#web/ui/words.tsx";

/** What the search box's text finds: words, or TDQ after a leading `?`. */
export interface Search {
  words: string[];
  /** The query, if the text is one. */
  tdq: string | undefined;
  matches: (row: IssueRow) => boolean;
  /** Matches outside id, title and labels, by the issue's key. */
  hits: ReadonlyMap<string, SearchHit>;
  /** Each issue's place in td's answer, by its key, if the query names an order. */
  order: ReadonlyMap<string, number> | undefined;
  pending: boolean;
  errors: string[];
  incomplete: boolean;
}

/** td's queries hold up the agents' writes, so one is sent only when typing pauses. */
const TDQ_PAUSE_MS = 200;
const WORDS_PAUSE_MS = 40;

/** The text once typing has paused or ended. */
function useSettled(text: string, pause: number): string {
  const [settled, settle] = useState(text);
  useEffect(() => {
    const finish = () => settle(text);
    const timer = setTimeout(finish, isField(document.activeElement) ? pause : 0);
    addEventListener("focusout", finish);
    return () => {
      clearTimeout(timer);
      removeEventListener("focusout", finish);
    };
  }, [text, pause]);
  return settled;
}

/** Asks each project the same thing; an empty `text` asks nothing. */
function useAnswers<R extends `GET /projects/:project/${"search" | "query"}`>(
  projects: ProjectInfo[],
  route: R,
  text: string,
) {
  const combine = useCallback(
    (results: Array<UseQueryResult<Reply<R>>>) => ({
      replies: results.flatMap(({ data, error }, index) =>
        data && !error ? [{ project: projects[index]?.id ?? "", data }] : [],
      ),
      errors: [...new Set(results.flatMap(({ error }) => error?.message ?? []))],
      pending: results.some(({ isPending }) => isPending),
    }),
    [projects],
  );
  const queries = (text ? projects : []).map(({ id }) =>
    liveQuery("project", route, { params: { project: id }, query: { q: text } }),
  );
  return useQueries({ queries, combine });
}

/** Editors and phones curl the quotes that TDQ needs straight. */
export function tdqOf(text: string): string | undefined {
  const [, query] = /^\s*[?？](.*)$/s.exec(text) ?? [];
  return query
    ?.replace(/[“”]/g, '"')
    .replace(/‘([^‘’]*)’/g, "'$1'")
    .trim();
}

/** Each issue's place among the projects' answers, by its key. */
function placesOf(answers: Array<{ project: string; data: QueryResult }>, descending = false): Map<string, number> {
  const found = answers.flatMap(({ project, data }) =>
    data.ids.map((id, index) => ({ key: keyOf({ project, id }), value: data.sortValues?.[index] ?? "" })),
  );
  if (answers.length > 1) found.sort((a, b) => ascending(a.value, b.value) * (descending ? -1 : 1));
  return new Map(found.map(({ key }, place) => [key, place]));
}

export function useSearch(text: string, projects: ProjectInfo[]): Search {
  const tdq = tdqOf(text);
  const asked = useSettled(text, tdq === undefined ? WORDS_PAUSE_MS : TDQ_PAUSE_MS);
  const deep = useAnswers(
    projects,
    "GET /projects/:project/search",
    tdqOf(asked) === undefined ? bareSearch(asked) : "",
  );
  const queried = useAnswers(projects, "GET /projects/:project/query", tdqOf(asked) ?? "");
  const pending = asked !== text || deep.pending || queried.pending;
  // The last answer stays up while the next is on its way, so that rows do not blink at each key.
  const deepReplies = useHeld(deep.replies, pending);
  const queryReplies = useHeld(queried.replies, pending);
  const errors = tdq === undefined ? deep.errors : queried.errors;

  const found = useMemo(() => {
    const words = tdq === undefined ? toWords(text) : [];
    const hits = new Map<string, SearchHit>();
    for (const { project, data } of words.length > 0 ? deepReplies : []) {
      for (const hit of data) hits.set(keyOf({ project, id: hit.id }), hit);
    }
    const sort = sortOf(tdq ?? "");
    const places = placesOf(queryReplies, sort?.descending);
    const hasWords = matcherOf(words);
    const matches = (row: IssueRow) => (tdq ? places.has(row.key) : hasWords(row) || hits.has(row.key));
    const incomplete = Boolean(tdq) && queryReplies.some(({ data }) => data.incomplete);
    return { words, tdq, hits, matches, incomplete, order: sort && places };
  }, [text, tdq, deepReplies, queryReplies]);

  return useMemo(() => ({ ...found, pending, errors }), [found, pending, errors]);
}
