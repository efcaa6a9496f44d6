import { type Query, QueryClient, queryOptions } from "@tanstack/react-query";
import type { Input, ReadRoute } from "#shared/api.ts";
import type { Topic } from "#shared/protocol.ts";
import { onIssueWritten } from "./client.ts";
import type { IssueRef } from "./issue-ref.ts";
import { get, toRequest } from "./request.ts";

/** Nothing expires by age: the socket says what is stale. The server is local, so the network's state is beside the point. */
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { staleTime: Number.POSITIVE_INFINITY, retry: false, networkMode: "always", refetchOnWindowFocus: false },
    mutations: { networkMode: "always" },
  },
});

/** A GET that is fetched again whenever the server calls its topic stale for that project (and issue). */
export function liveQuery<R extends ReadRoute>(
  topic: Topic,
  route: R,
  input: Input<R> & { params: { project: string; id?: string } },
) {
  const queryKey = [topic, input.params.project, input.params.id, toRequest(route, input).url];
  // A read of an issue is not called off when its row goes: the screen that opens in its place needs the same.
  return queryOptions({
    queryKey,
    queryFn: (context) => get(route, input, topic === "issue" ? undefined : context.signal),
  });
}

export const detailQuery = (issue: IssueRef) =>
  liveQuery("issue", "GET /projects/:project/issues/:id", { params: issue });

const awaitingRefresh = new WeakSet<Query>();

/** A fetch under way may predate the change, so it is let finish and then repeated. What nobody shows is dropped. */
async function refresh(query: Query): Promise<void> {
  if (awaitingRefresh.has(query)) return;
  awaitingRefresh.add(query);
  await query.promise?.catch(() => {});
  awaitingRefresh.delete(query);
  if (query.getObserversCount() === 0) queryClient.getQueryCache().remove(query);
  else await queryClient.invalidateQueries({ queryKey: query.queryKey, exact: true });
}

export function expire({ topic, project, ids }: { topic?: Topic; project?: string; ids?: string[] } = {}): void {
  const staleIds = ids && new Set<unknown>(ids);
  for (const query of queryClient.getQueryCache().getAll()) {
    const [queryTopic, queryProject, id] = query.queryKey;
    const inScope = (!topic || topic === queryTopic) && (!project || project === queryProject);
    if (inScope && (!staleIds || staleIds.has(id))) void refresh(query);
  }
}

onIssueWritten((issue, { detail }) => {
  const { queryKey } = detailQuery(issue);
  if (!queryClient.getQueryData(queryKey)) return;
  queryClient.setQueryData(queryKey, detail);
  // An agent may have written since, and its notice may already have been acted on.
  expire({ topic: "issue", project: issue.project, ids: [issue.id] });
});
