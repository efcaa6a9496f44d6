import { placesOf } from "#server/features/context/places.ts";
import { diffCommits } from "#server/git/diff.ts";
import type { Handlers } from "#server/http/route.ts";
import { timelinesOf } from "#server/timeline/timelines.ts";
import { readClues } from "#server/work/clues.ts";
import { folderOf, readReviewData } from "#server/work/review-data.ts";
import { readCodeVersions } from "./code-versions.ts";
import { resumePrompt } from "./resume.ts";
import { diffUncommitted } from "./uncommitted.ts";

export const reviewRoutes = {
  "GET /projects/:project/issues/:id/review": async ({ project, readIssue }) =>
    readReviewData(project, await readIssue()),
  "GET /projects/:project/issues/:id/uncommitted": async ({ project, readIssue }) => {
    const { branches } = await readClues(project, await readIssue());
    return diffUncommitted(folderOf(project), branches);
  },
  "GET /projects/:project/issues/:id/resume": async ({ project, readIssue }) => {
    const { root, tracker } = project.info;
    const detail = await readIssue();
    const [reviewData, files] = await Promise.all([
      readReviewData(project, detail),
      project.commands.files(detail.issue.id),
    ]);
    const waitsFor = detail.dependencies
      .flatMap(({ depends_on_id }) => project.replica.issues.get(depends_on_id) ?? [])
      .filter(({ status }) => status !== "closed");
    // Its parsers would delay the dashboard's start.
    const { readFailedApproaches } = await import("#server/features/context/failed-approaches.ts");
    const failedApproaches = readFailedApproaches(placesOf(root, project.environment));
    const timeline = timelinesOf(project).ofDetail(detail);
    const facts = {
      ...reviewData,
      issue: detail.issue,
      timeline,
      command: tracker,
      root,
      waitsFor,
      files,
      failedApproaches,
    };
    return { text: resumePrompt(facts) };
  },
  "GET /projects/:project/code-versions": ({ project, query }) => readCodeVersions(project, query.ids),
  "GET /projects/:project/diff": ({ project, query }) => diffCommits(folderOf(project), query.commits),
} satisfies Partial<Handlers>;
