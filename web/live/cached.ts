/** Remembers what follows from a part of the mirror. Such parts are never changed in place, so identity is enough. */
export function cached<Source extends object, Result>(derive: (source: Source) => Result): (source: Source) => Result {
  const results = new WeakMap<Source, Result>();
  return (source) => {
    const result = results.get(source) ?? derive(source);
    results.set(source, result);
    return result;
  };
}
