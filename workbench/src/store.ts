// Saved work, in the browser's localStorage. docs/workbench.md gives the format, which must stay readable.

const VERSION = 1;
// Two courses may share a host, and each have a lab of one name.
const PREFIX = `shtml:${VERSION}:${new URL(".", location.href).pathname}:`;

const unsaved = new Map<string, unknown>(); // What the browser refused, kept until the tab closes.

export function recall<T>(key: string, otherwise: T): T {
  if (unsaved.has(key)) return unsaved.get(key) as T;
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** False if the browser's storage is full or forbidden. */
export function remember(key: string, value: unknown): boolean {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, value);
    return false;
  }
}

export function hasUnsaved(kind: string): boolean {
  return [...unsaved.keys()].some((key) => key.startsWith(kind));
}

/** Call this whenever another tab may have saved something. A sleeping tab hears of none. */
export function onOtherTab(listener: () => void) {
  addEventListener("storage", listener);
  document.addEventListener("visibilitychange", listener);
}
