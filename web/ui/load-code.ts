let paused: { over: Promise<void>; end: () => void } | undefined;

/** While td-tower is away, another program may answer in its place, and its scripts would run in this page. */
export function pauseLoading(pause: boolean): void {
  if (!pause) {
    paused?.end();
    paused = undefined;
  } else if (!paused) {
    let end = () => {};
    const over = new Promise<void>((resolve) => {
      end = resolve;
    });
    paused = { over, end };
  }
}

/** Every `import()` goes through here. */
export const loadCode = <Module>(load: () => Promise<Module>) => paused?.over.then(load) ?? load();
