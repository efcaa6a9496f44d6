import { z } from "zod";
import { placesOf } from "#server/features/context/places.ts";
import { answer as sendAnswer } from "#server/features/inbox/answer.ts";
import { folderOf, readDossier } from "#server/features/review/dossier.ts";
import { resumePrompt } from "#server/features/review/resume.ts";
import { readTrail } from "#server/features/review/trail.ts";
import { diffUncommitted } from "#server/features/review/uncommitted.ts";
import { diffCommits } from "#server/git/diff.ts";
import type { Call } from "#server/http/call.ts";
import { answerRequestSchema } from "#shared/api.ts";
import { MAX_COMMITS } from "#shared/review.ts";

const hashSchema = z.string().regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/, "must be a full commit hash");
const commitsSchema = z.object({
  commits: z
    .string()
    .transform((list) => list.split(","))
    .pipe(z.array(hashSchema).max(MAX_COMMITS)),
});

export async function dossier(call: Call) {
  return readDossier(call.project, await call.project.read(call.id()));
}

export function diff(call: Call) {
  return diffCommits(folderOf(call.project), call.query(commitsSchema).commits);
}

export async function uncommitted(call: Call) {
  const { project } = call;
  const { branches } = await readTrail(project, await project.read(call.id()));
  return diffUncommitted(folderOf(project), branches);
}

export async function resume(call: Call) {
  const { project } = call;
  const { root, tracker, ownSessions } = project.info;
  const detail = await project.read(call.id());
  const [dossier, files] = await Promise.all([readDossier(project, detail), project.commands.files(detail.issue.id)]);
  const waitsFor = detail.dependencies
    .flatMap(({ depends_on_id }) => project.replica.issues.get(depends_on_id) ?? [])
    .filter(({ status }) => status !== "closed");
  // Its parsers would delay the dashboard's start.
  const { readFailedApproaches } = await import("#server/features/context/failed-approaches.ts");
  const failedApproaches = readFailedApproaches(placesOf(root, project.environment));
  const facts = { ...dossier, detail, command: tracker, root, ownSessions, waitsFor, files, failedApproaches };
  return { text: resumePrompt(facts) };
}

export function answer(call: Call) {
  return sendAnswer(call.project, call.id(), call.body(answerRequestSchema));
}
