import { placesOf } from "#server/features/context/places.ts";
import { readDiff } from "#server/git/diff.ts";
import { changesSince, readVersion, writeVersion } from "#server/git/version.ts";
import type { Handlers } from "#server/http/route.ts";
import { timelinesOf } from "#server/timeline/timelines.ts";
import { readReviewData } from "#server/work/review-data.ts";
import { knownIssue, repositoryOf } from "#server/work/sources.ts";
import { ownChange } from "#server/writes/own.ts";
import { chooseCode, readCandidates } from "./choose.ts";
import { readCodeVersions } from "./code-versions.ts";
import { resumePrompt } from "./resume.ts";
import { readUnlanded } from "./unlanded.ts";

export const reviewRoutes = {
  "GET /projects/:project/issues/:id/review": async ({ project, readIssue }) =>
    readReviewData(project, knownIssue(project, await readIssue())),
  "GET /projects/:project/issues/:id/diff": async ({ project, params, query: { version, since }, readIssue }) => {
    const issue = project.replica.issues.get(params.id) ?? knownIssue(project, await readIssue());
    const { folder } = await repositoryOf(project, issue);
    if (since === undefined) return readDiff(folder, version);
    const [seen, now] = await Promise.all([readVersion(folder, since), readVersion(folder, version)]);
    return readDiff(folder, await writeVersion(folder, await changesSince(folder, seen, now)));
  },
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
