import { placesOf } from "#server/features/context/places.ts";
import { addComment } from "#server/features/issues/comments.ts";
import { readDiff } from "#server/git/diff.ts";
import { readBlob } from "#server/git/objects.ts";
import { versionSince } from "#server/git/version.ts";
import type { Call, Handlers } from "#server/http/route.ts";
import { formatResolution } from "#server/timeline/threads.ts";
import { timelinesOf } from "#server/timeline/timelines.ts";
import { readReviewData } from "#server/work/review-data.ts";
import { knownIssue, objectStoreOf } from "#server/work/sources.ts";
import { ownChange } from "#server/writes/own.ts";
import { chooseCode, readCandidates } from "./choose.ts";
import { readCodeVersions } from "./code-versions.ts";
import { resumePrompt } from "./resume.ts";
import { readUnlanded } from "./unlanded.ts";

async function storeOf({ project, params, readIssue }: Call<"GET /projects/:project/issues/:id">) {
  return objectStoreOf(project, project.replica.issues.get(params.id) ?? knownIssue(project, await readIssue()));
}

export const reviewRoutes = {
  "GET /projects/:project/issues/:id/review": async ({ project, readIssue }) =>
    readReviewData(project, knownIssue(project, await readIssue())),
  "GET /projects/:project/issues/:id/diff": async (call) => {
    const { version, since, whitespace } = call.query;
    const store = await storeOf(call);
    return readDiff(
      store,
      since === undefined ? version : await versionSince(store.folder, since, version),
      whitespace,
    );
  },
  "GET /projects/:project/issues/:id/blob": async (call) => {
    const content = await readBlob((await storeOf(call)).folder, call.query.hash);
    return { content: content?.toString(call.query.as) ?? null };
  },
  "POST /projects/:project/issues/:id/resolutions": ({ project, params, body }) =>
    addComment(project, params.id, formatResolution(body)),
  "GET /projects/:project/issues/:id/candidates": async ({ project, readIssue }) =>
    readCandidates(project, knownIssue(project, await readIssue())),
  "PUT /projects/:project/issues/:id/code": ({ project, body, readIssue }) =>
    ownChange(async () => {
      const issue = knownIssue(project, await readIssue());
      await chooseCode(project, issue, body.choice);
      project.stale("issue", [issue.id]);
    }),
  "GET /projects/:project/issues/:id/resume": async ({ project, readIssue }) => {
    const { root, tracker } = project.info;
    const detail = await readIssue();
    const { issue } = detail;
    const dependencies = detail.dependencies.flatMap(
      ({ depends_on_id }) => project.replica.issues.get(depends_on_id) ?? [],
    );
    const waitsFor = dependencies.filter(({ status }) => status !== "closed");
    const [reviewData, files, approved] = await Promise.all([
      readReviewData(project, knownIssue(project, detail)),
      project.commands.files(issue.id),
      waitsFor.length < dependencies.length ? readUnlanded(project) : [],
    ]);
    const unlanded = approved.filter(({ dependents }) => dependents.includes(issue.id));
    // Its parsers would delay the dashboard's start.
    const { readFailedApproaches } = await import("#server/features/context/failed-approaches.ts");
    const failedApproaches = readFailedApproaches(placesOf(root, project.environment));
    const timeline = timelinesOf(project).ofDetail(detail);
    const facts = {
      ...reviewData,
      issue,
      timeline,
      command: tracker,
      root,
      waitsFor,
      unlanded,
      files,
      failedApproaches,
    };
    return { text: resumePrompt(facts) };
  },
  "GET /projects/:project/code-versions": ({ project, query }) => readCodeVersions(project, query.ids),
  "GET /projects/:project/unlanded": ({ project }) => readUnlanded(project),
} satisfies Partial<Handlers>;
