import { z } from "zod";
import type { Issue } from "#shared/td.ts";
import { setFocus } from "#tracker/operations/issues.ts";
import { allLabels, changeToken, monitor } from "#tracker/operations/monitor.ts";
import { statistics } from "#tracker/operations/overview.ts";
import { listSessions } from "#tracker/operations/sessions.ts";
import type { View } from "#tracker/operations/view.ts";
import { get, includesClosed, put, type Request, searchFilter } from "./route.ts";
import { seconds, withSeconds } from "./shapes.ts";

const identity = (view: View) => ({ session_id: view.session.id, change_token: changeToken(view) });
const issueOrNull = (issue?: Issue) => (issue ? withSeconds(issue) : null);

function mapValues<From, To>(record: Record<string, From>, convert: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, convert(value)]));
}

function monitorReply(view: View, { query }: Request) {
  const sort = ["-created", "-updated"].find((known) => known === `-${query.get("sort")}`);
  const filter = { ...searchFilter(view, query), sort };
  const { focused, inProgress, tasks, activity, handoffs, activeSessions } = monitor(
    view,
    filter,
    includesClosed(query),
  );
  return {
    ...identity(view),
    monitor: {
      focused_issue: issueOrNull(focused),
      in_progress: inProgress.map(withSeconds),
      activity: activity.map(withSeconds),
      task_list: mapValues(tasks, (issues) => issues.map(withSeconds)),
      recent_handoffs: handoffs.map(withSeconds),
      active_sessions: activeSessions,
      timestamp: seconds(view.now),
    },
  };
}

export const projectRoutes = [
  get("/health", (view) => ({ status: "ok", ...identity(view) })),
  get("/v1/monitor", monitorReply),
  get("/v1/labels", (view) => ({ labels: allLabels(view), workflows: [], default_workflow: "standard" })),
  get("/v1/stats", (view) => {
    const { notable, ...counts } = statistics(view);
    return { ...counts, ...mapValues(notable, issueOrNull) };
  }),
  get("/v1/sessions", (view) => ({
    sessions: listSessions(view).map(withSeconds),
    current_session_id: view.session.id,
  })),
  put("/v1/focus", (change, { body }) => ({
    focused_issue_id: setFocus(change, body({ issue_id: z.string() }).issue_id ?? null)?.id ?? null,
  })),
];
