/** localStorage, which throws when it is full, and at any touch when it is blocked. */

function attempt<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export const browserStorage = {
  get: (key: string) => attempt(() => localStorage.getItem(key)) ?? undefined,
  /** Tells whether the browser took it. */
  set: (key: string, value: string) => attempt(() => [localStorage.setItem(key, value)]) !== undefined,
  remove: (key: string) => attempt(() => localStorage.removeItem(key)),
  keys: (prefix: string) => attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(prefix))) ?? [],
};
