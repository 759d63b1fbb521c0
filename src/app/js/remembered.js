/**
 * Loads each name once. A failure is forgotten, so that the next call tries again.
 * @template {unknown[]} Rest
 * @template Result
 * @param {(name: string, ...rest: Rest) => Promise<Result>} load
 * @returns {(name: string, ...rest: Rest) => Promise<Result>}
 */
export function remembered(load) {
  /** @type {Map<string, Promise<Result>>} */
  const loads = new Map();
  return (name, ...rest) => {
    const known = loads.get(name);
    if (known) return known;
    const loading = load(name, ...rest);
    loads.set(name, loading);
    loading.catch(() => loads.delete(name));
    return loading;
  };
}
