import type { Page } from "@playwright/test";

interface Fiber {
  flags: number;
  child: Fiber | null;
  sibling: Fiber | null;
  alternate: Fiber | null;
}

/** Runs in the page, where it takes the place of React's developer tools. */
function listenToReact(): void {
  const RENDERED = 1;
  const counts: number[] = [];
  function rerendered(parent: Fiber): number {
    if (!parent.alternate) return 0;
    let count = parent.flags & RENDERED;
    if (parent.child === parent.alternate.child) return count;
    for (let child = parent.child; child; child = child.sibling) count += rerendered(child);
    return count;
  }
  const onCommitFiberRoot = (_: number, root: { current: Fiber }) => counts.push(rerendered(root.current));
  const hook = { supportsFiber: true, inject: () => 1, onCommitFiberRoot };
  Object.assign(window, { __REACT_DEVTOOLS_GLOBAL_HOOK__: hook, rerenders: counts });
}

/** Call it before the page loads. The function it gives tells how many components each update since its last call re-rendered. */
export async function countRerenders(page: Page): Promise<() => Promise<number[]>> {
  await page.addInitScript(listenToReact);
  return () => page.evaluate<number[]>("rerenders.splice(0)");
}
