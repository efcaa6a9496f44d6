import { z } from "zod";
import type { Issue } from "#shared/td.ts";
import { setFocus } from "#tracker/operations/issues.ts";
import { allLabels, changeToken, monitor } from "#tracker/operations/monitor.ts";
import { statistics } from "#tracker/operations/overview.ts";
import type { View } from "#tracker/operations/project.ts";
import { listSessions } from "#tracker/operations/sessions.ts";
import { includesClosed, type Request, type Route, searchFilter } from "./route.ts";
import { issueShape, seconds, withSeconds } from "./shapes.ts";

const identity = (view: View) => ({ session_id: view.session.id, change_token: changeToken(view) });
const issueOrNull = (issue?: Issue) => (issue ? issueShape(issue) : null);

function mapValues<From, To>(record: Record<string, From>, convert: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, convert(value)]));
}

function monitorReply(view: View, { query }: Request) {
  const sort = query.get("sort");
  const filter = {
    ...searchFilter(view, query),
    sort: sort === "created" || sort === "updated" ? `-${sort}` : "priority",
  };
  const { focused, inProgress, tasks, activity, handoffs, activeSessions } = monitor(
    view,
    filter,
    includesClosed(query),
  );
  return {
    ...identity(view),
    monitor: {
      focused_issue: issueOrNull(focused),
      in_progress: inProgress.map(issueShape),
      activity: activity.map(withSeconds),
      task_list: mapValues(tasks, (issues) => issues.map(issueShape)),
      recent_handoffs: handoffs.map(withSeconds),
      active_sessions: activeSessions,
      timestamp: seconds(view.now),
    },
  };
}

export const projectRoutes: Route[] = [
  { method: "GET", path: "/health", handle: (view) => ({ status: "ok", ...identity(view) }) },
  { method: "GET", path: "/v1/monitor", handle: monitorReply },
  {
    method: "GET",
    path: "/v1/labels",
    handle: (view) => ({ labels: allLabels(view), workflows: [], default_workflow: "standard" }),
  },
  {
    method: "GET",
    path: "/v1/stats",
    handle(view) {
      const { notable, ...counts } = statistics(view);
      return { ...counts, ...mapValues(notable, issueOrNull) };
    },
  },
  {
    method: "GET",
    path: "/v1/sessions",
    handle: (view) => ({
      sessions: listSessions(view).map(({ started_at, last_activity, ...session }) => ({
        ...session,
        started_at: seconds(started_at),
        last_activity: seconds(last_activity ?? started_at),
      })),
      current_session_id: view.session.id,
    }),
  },
  {
    method: "PUT",
    path: "/v1/focus",
    handle: (change, { body }) => ({
      focused_issue_id: setFocus(change, body({ issue_id: z.string() }).issue_id ?? null)?.id ?? null,
    }),
  },
];
