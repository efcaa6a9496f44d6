import type { EditRequest } from "#shared/edits.ts";
import type { IssueRef } from "#web/live/request.ts";

export interface IssueEdit extends IssueRef {
  request: EditRequest;
}

/** The edits that take back one action of the user's. They are known once td has answered it. */
export type Step = Promise<IssueEdit[]>;

const KEPT_STEPS = 100;
const steps: Step[] = [];

export function remember(step: Step): void {
  if (steps.push(step) > KEPT_STEPS) steps.shift();
}

/** A step can be taken back once. */
export function take(step: Step): Step {
  const index = steps.indexOf(step);
  if (index < 0) return Promise.resolve([]);
  steps.splice(index, 1);
  return step;
}

/** The latest step that changed anything. */
export async function takeLatest(): Step {
  for (let step = steps.pop(); step; step = steps.pop()) {
    const edits = await step;
    if (edits.length > 0) return edits;
  }
  return [];
}
