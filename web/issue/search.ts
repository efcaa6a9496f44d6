import { type UseQueryResult, useQueries } from "@tanstack/react-query";
import { useCallback, useEffect, useMemo, useState } from "react";
import type { QueryResult, SearchHit } from "#shared/api.ts";
import type { ProjectInfo } from "#shared/protocol.ts";
import { cached } from "#web/live/cached.ts";
import { liveQuery } from "#web/live/queries.ts";
import { keyOf, projectPath } from "#web/live/request.ts";
import type { IssueRow } from "#web/live/store.ts";
import { useHeld } from "#web/ui/hold.ts";
import { isField } from "#web/ui/shortcuts.ts";
import { bareSearch, fold, toWords } from "#web/ui/words.tsx";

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
function useAnswers<Reply>(projects: ProjectInfo[], route: string, text: string) {
  const combine = useCallback(
    (results: Array<UseQueryResult<Reply>>) => ({
      replies: results.flatMap(({ data, error }, index) =>
        data && !error ? [{ project: projects[index]?.id ?? "", data }] : [],
      ),
      errors: [...new Set(results.flatMap(({ error }) => error?.message ?? []))],
      pending: results.some(({ isPending }) => isPending),
    }),
    [projects],
  );
  const queries = (text ? projects : []).map(({ id }) =>
    liveQuery<Reply>("project", { project: id }, `${projectPath(id)}/${route}?${new URLSearchParams({ q: text })}`),
  );
  return useQueries({ queries, combine });
}

export const searchTextOf = cached((row: IssueRow) => fold(`${row.id} ${row.title} ${row.labels.join(" ")}`));

/** Editors and phones curl the quotes that TDQ needs straight. */
export const tdqOf = (text: string) => /^\s*[?？](.*)$/s.exec(text)?.[1]?.replace(/[“”]/g, '"').trim();

export function useSearch(text: string, projects: ProjectInfo[]): Search {
  const tdq = tdqOf(text);
  const asked = useSettled(text, tdq === undefined ? WORDS_PAUSE_MS : TDQ_PAUSE_MS);
  const deep = useAnswers<SearchHit[]>(projects, "search", tdqOf(asked) === undefined ? bareSearch(asked) : "");
  const queried = useAnswers<QueryResult>(projects, "query", tdqOf(asked) ?? "");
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
    const places = new Map<string, number>();
    for (const { project, data } of queryReplies)
      for (const id of data.ids) places.set(keyOf({ project, id }), places.size);
    const matches = (row: IssueRow) =>
      tdq ? places.has(row.key) : words.every((word) => searchTextOf(row).includes(word)) || hits.has(row.key);
    const incomplete = Boolean(tdq) && queryReplies.some(({ data }) => data.incomplete);
    return { words, tdq, hits, matches, incomplete, order: tdq?.includes("sort:") ? places : undefined };
  }, [text, tdq, deepReplies, queryReplies]);

  return useMemo(() => ({ ...found, pending, errors }), [found, pending, errors]);
}
