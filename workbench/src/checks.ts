// The saved results of checks. They are in IndexedDB, where they take no space from the answers.

import { createStore, get, update } from "idb-keyval";
import type { Result } from "./checker";
import type { Suffix } from "./editor";
import type { Lab } from "./packed";
import { recall } from "./store";

/** A result is true of this text, in this language, for the packed lab with this digest. */
export type Check = { source: string; suffix: Suffix; digest: string; result: Result };

const CHECKS_KEPT = 5; // In each language, so that undoing a few tries brings a result back.
const NAME = `shtml:checks:${new URL(".", location.href).pathname}`;

const database = createStore(NAME, "checks");
const otherTabs = new BroadcastChannel(NAME);
const loaded = new Map<string, Check[]>(); // By the lab's id, with the latest first.
const listeners: (() => void)[] = [];

otherTabs.onmessage = async ({ data: id }: MessageEvent<string>) => {
  await load(id);
  for (const listener of listeners) listener();
};

/** Call this whenever another tab has saved a check. */
export function onChecks(listener: () => void) {
  listeners.push(listener);
}

/** This must come before any question about a lab's checks. */
export async function loadChecks(lab: Lab) {
  if (!loaded.has(lab.id)) await load(lab.id);
}

async function load(id: string) {
  try {
    loaded.set(id, (await get<Check[]>(id, database)) ?? []);
  } catch {
    // A browser that forbids storage has no checks but those of this visit.
  }
}

/** If the browser refuses it, a check is still known until the tab closes. */
export async function saveCheck(lab: Lab, check: Check) {
  try {
    await update<Check[]>(lab.id, (checks = []) => withCheck(check, checks), database);
    otherTabs.postMessage(lab.id);
  } catch {
    // Pressing Check gives it again, so the student need not be alarmed.
  }
  loaded.set(lab.id, withCheck(check, loaded.get(lab.id) ?? []));
}

/** The latest checks in the new one's language are kept, and so is the latest pass. */
function withCheck(check: Check, checks: Check[]): Check[] {
  const inOthers = checks.filter((each) => each.suffix !== check.suffix);
  const earlier = checks.filter(
    (each) =>
      each.suffix === check.suffix &&
      (each.source !== check.source || each.digest !== check.digest),
  );
  const own = [check, ...earlier];
  const pass = own.find((each) => !each.result.failed.length);
  return [...own.filter((each, at) => at < CHECKS_KEPT || each === pass), ...inOthers];
}

/** A lab's checks in one language, with the latest first. */
export function checksOf(lab: Lab, suffix: Suffix): Check[] {
  return (loaded.get(lab.id) ?? []).filter((check) => check.suffix === suffix);
}

/** The check of just this text, against the lab as it now is. */
export function checkOf(lab: Lab, suffix: Suffix, source: string): Check | undefined {
  return checksOf(lab, suffix).find((each) => each.source === source && each.digest === lab.digest);
}

/**
 * The tasks that failed at a check that was saved in format 1, if there has been none since.
 *
 * That format has neither the text nor its language, so no answer can be credited with the rest.
 */
export function uncreditedFailures(lab: Lab): string[] | null {
  const failed = recall<unknown>(`failed:${lab.id}`, null);
  if (!Array.isArray(failed) || loaded.get(lab.id)?.length) return null;
  return lab.tasks.map((task) => task.label).filter((label) => failed.includes(label));
}
