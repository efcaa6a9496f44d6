import type { Project } from "#server/projects/project.ts";
import { RELEASE_BLOCK, RELEASE_UNBLOCK } from "#server/timeline/wording.ts";
import { inTwoSteps } from "#server/writes/two-steps.ts";
import type { ReleaseRequest } from "#shared/inputs.ts";
import { versionOfRow } from "#shared/issue-version.ts";
import { transition } from "./transitions.ts";

/** td has no route that unstarts an issue, but reaching open by block and unblock clears the claim. */
export function release(project: Project, id: string, { holder, reason }: ReleaseRequest) {
  const seen = versionOfRow({ status: "in_progress", implementer_session: holder });
  const why = [RELEASE_UNBLOCK, reason?.trim()].filter(Boolean).join(". ");
  return inTwoSteps(
    transition(project, id, "block", { seen, reason: RELEASE_BLOCK }),
    transition(project, id, "unblock", { seen: { status: "blocked" }, reason: why }),
    `The release ended halfway: ${id} was blocked, but not unblocked. Move it to Open to finish.`,
  );
}
