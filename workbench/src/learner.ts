// What is kept of a learner's way through the course: their language, and where they have been.

import type { Stop } from "./address";
import { isSuffix, type Suffix } from "./editor";
import { forget, keysOf, recall, remember } from "./store";

/** A place in a lesson, which is much the same in every language and on every screen. */
export type Place = { section: number; fraction: number };
/** `isRead` is true once the lesson's end has been seen. */
export type Reading = { place: Place; isRead: boolean };

/** The language that was last chosen anywhere, at the prompt too. */
export function latestLanguage(): Suffix {
  const language = recall<unknown>("language", "py");
  return isSuffix(language) ? language : "py";
}

/** Once it has been chosen, trying another language at the prompt does not change it. */
export function courseLanguage(): Suffix {
  const language = recall<unknown>("course-language", null);
  return isSuffix(language) ? language : latestLanguage();
}

/** The choice holds for the whole course, even for a lab that was begun in another language. */
export function chooseCourseLanguage(language: Suffix) {
  remember("course-language", language);
  remember("language", language);
  for (const key of keysOf("language:")) forget(key);
}

export function lastStop(): Stop | null {
  return recall<Stop | null>("last-stop", null);
}

export function noteStop(stop: Stop) {
  remember("last-stop", stop);
}

/** Null if the lesson has never been opened. */
export function readingOf(id: string): Reading | null {
  return recall<Reading | null>(`reading:${id}`, null);
}

export function noteReading(id: string, news: Partial<Reading>) {
  const unread = { place: { section: 0, fraction: 0 }, isRead: false };
  remember(`reading:${id}`, { ...unread, ...readingOf(id), ...news });
}
