// Saved work, in the browser's localStorage. docs/workbench.md gives the format, which must stay readable.

const VERSION = 1;
// Two courses may share a host, and each have a lab of one name.
export const PREFIX = `shtml:${VERSION}:${new URL(".", location.href).pathname}:`;

const unsaved = new Map<string, unknown>(); // What the browser refused, kept until the tab closes.
let hasAskedToPersist = false;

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
    if (key.startsWith("answer:")) askToPersist();
    return true;
  } catch {
    unsaved.set(key, value);
    return false;
  }
}

export function forget(key: string) {
  unsaved.delete(key);
  if (savedKeys().includes(key)) localStorage.removeItem(PREFIX + key);
}

/** The keys that begin in this way, such as "answer:". */
export function keysOf(kind: string): string[] {
  const keys = new Set([...savedKeys(), ...unsaved.keys()]);
  return [...keys].filter((key) => key.startsWith(kind)).sort();
}

function savedKeys(): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return []; // Storage is forbidden.
  }
}

/** Ask the browser not to clear this site when it is short of storage. A plain http host cannot. */
export function askToPersist() {
  if (hasAskedToPersist) return;
  hasAskedToPersist = true;
  navigator.storage?.persist().catch(() => {});
}

export function hasUnsaved(kind: string): boolean {
  return [...unsaved.keys()].some((key) => key.startsWith(kind));
}

/** Have this tab take up what was saved behind its views, as it would from another tab. */
export function announceChange() {
  dispatchEvent(new StorageEvent("storage"));
}

/** Call this whenever another tab may have saved something. A sleeping tab hears of none. */
export function onOtherTab(listener: () => void) {
  addEventListener("storage", listener);
  document.addEventListener("visibilitychange", listener);
}
