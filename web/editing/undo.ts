import type { EditRequest } from "#shared/inputs.ts";
import type { IssueRef } from "#web/live/issue-ref.ts";

export interface IssueEdit extends IssueRef {
  request: EditRequest;
}

/** The edits that take back one action of the user's. They are known once td has answered it. */
export interface Step {
  edits: Promise<IssueEdit[]>;
  /** Of the last undo of it, if that failed. Aborted by the next, so that word of the failure goes. */
  lastTry?: AbortController;
}

const KEPT_STEPS = 100;
let steps: Step[] = [];

function forget(step: Step): void {
  steps = steps.filter((other) => other !== step);
}

export function remember(edits: Step["edits"]): Step {
  const step = { edits };
  steps = [...steps, step].slice(-KEPT_STEPS);
  void edits.then(({ length }) => length === 0 && forget(step));
  return step;
}

let lastUndo = Promise.resolve();

/**
 * Takes back a step, by default the latest. `restore` gives the edits that may yet succeed: they stay as that step,
 * so that the next undo tries them again and does not reach past them. For that, undos take turns.
 */
export function takeBack(
  restore: (edits: IssueEdit[], retried: AbortSignal) => Promise<IssueEdit[]>,
  chosen?: Step,
): Promise<void> {
  const known = new Set(steps);
  lastUndo = lastUndo.then(async () => {
    const step = steps.findLast((candidate) => (chosen ? candidate === chosen : known.has(candidate)));
    step?.lastTry?.abort();
    const lastTry = new AbortController();
    const left = await restore((await step?.edits) ?? [], lastTry.signal);
    if (step && left.length > 0) Object.assign(step, { edits: Promise.resolve(left), lastTry });
    else if (step) forget(step);
  });
  return lastUndo;
}
