import { placesOf } from "#server/features/context/places.ts";
import { diffCommits } from "#server/git/diff.ts";
import type { Handlers } from "#server/http/route.ts";
import { timelinesOf } from "#server/timeline/timelines.ts";
import { folderOf, readDossier } from "./dossier.ts";
import { resumePrompt } from "./resume.ts";
import { readTrail } from "./trail.ts";
import { diffUncommitted } from "./uncommitted.ts";

export const reviewRoutes = {
  "GET /projects/:project/issues/:id/dossier": async ({ project, readIssue }) =>
    readDossier(project, await readIssue()),
  "GET /projects/:project/issues/:id/uncommitted": async ({ project, readIssue }) => {
    const { branches } = await readTrail(project, await readIssue());
    return diffUncommitted(folderOf(project), branches);
  },
  "GET /projects/:project/issues/:id/resume": async ({ project, readIssue }) => {
    const { root, tracker } = project.info;
    const detail = await readIssue();
    const [dossier, files] = await Promise.all([readDossier(project, detail), project.commands.files(detail.issue.id)]);
    const waitsFor = detail.dependencies
      .flatMap(({ depends_on_id }) => project.replica.issues.get(depends_on_id) ?? [])
      .filter(({ status }) => status !== "closed");
    // Its parsers would delay the dashboard's start.
    const { readFailedApproaches } = await import("#server/features/context/failed-approaches.ts");
    const failedApproaches = readFailedApproaches(placesOf(root, project.environment));
    const timeline = timelinesOf(project).ofDetail(detail);
    const facts = {
      ...dossier,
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
  "GET /projects/:project/diff": ({ project, query }) => diffCommits(folderOf(project), query.commits),
} satisfies Partial<Handlers>;
