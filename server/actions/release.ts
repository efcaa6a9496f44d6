import type { Project } from "#server/projects/project.ts";
import type { ReleaseRequest, WriteResult } from "#shared/api.ts";
import { Failure, messageOf } from "#shared/node/failure.ts";
import { transition } from "./transitions.ts";

const WHY_BLOCKED = "Not a real blocker: blocked for a moment to release the claim, from td-tower";
const WHY_UNBLOCKED = "Released from td-tower: open for anyone to start";

/** td has no route that unstarts an issue, but reaching open by block and unblock clears the claim. */
export async function release(project: Project, id: string, { holder, reason }: ReleaseRequest): Promise<WriteResult> {
  const { issue } = await project.read(id);
  if (issue.status === "in_progress" && issue.implementer_session !== holder) {
    throw new Failure("changed", "Nothing was released: another session has started it since you looked.", {
      differences: ["status"],
    });
  }
  await transition(project, id, "block", { seen: { status: "in_progress" }, reason: WHY_BLOCKED });
  const why = [WHY_UNBLOCKED, reason?.trim()].filter(Boolean).join(". ");
  return transition(project, id, "unblock", { seen: { status: "blocked" }, reason: why }).catch((error) => {
    const state = `${id} was blocked, but unblocking it failed. If it is still Blocked, move it to Open to finish.`;
    throw new Failure("refused", `The release ended halfway: ${state} ${messageOf(error)}`);
  });
}
