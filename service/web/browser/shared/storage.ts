// What this device remembers. It may be full or switched off, and the page works anyway.

function attempt<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export const kept = {
  get: <T>(key: string) => attempt<T>(() => JSON.parse(localStorage.getItem(key) ?? "")),
  keys: (prefix: string) => attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(prefix))) ?? [],
  /** Says whether there was room. */
  set: (key: string, value: unknown) => attempt(() => localStorage.setItem(key, JSON.stringify(value)) ?? true),
  drop: (key: string) => attempt(() => localStorage.removeItem(key)),
};
