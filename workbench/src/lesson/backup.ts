// The lessons' part of the zip file of all a student's work.
//
//     lessons/LESSON/SUFFIX.json    what they wrote in a lesson, as work.ts keeps it
//     lessons/progress.json         their language, what they have read, and where they stopped

import { strToU8, type Unzipped } from "fflate";
import type { Outcome } from "../sheet/backup";
import { newId } from "../sheet/sheet";
import { keysOf, recall, remember } from "../store";

export const LESSON_PATH = /(?:^|\/)lessons\/(?:progress|([^/]+)\/(py|hy|scm))\.json$/;
const WORK_KEY = /^lesson:(.+):(py|hy|scm)$/s;
const PROGRESS_KEY = /^(reading:.+|last-stop|course-language)$/s;

export function lessonFiles(): Unzipped {
  const files: Unzipped = {};
  const json = (value: unknown) => strToU8(JSON.stringify(value, null, 2));
  for (const key of keysOf("lesson:")) {
    const [, id, suffix] = WORK_KEY.exec(key) ?? [];
    if (id) files[`lessons/${encodeURIComponent(id)}/${suffix}.json`] = json(recall(key, {}));
  }
  if (keysOf("reading:").length) {
    const keys = keysOf("").filter((key) => PROGRESS_KEY.test(key));
    const progress = Object.fromEntries(keys.map((key) => [key, recall(key, null)]));
    files["lessons/progress.json"] = json(progress);
  }
  return files;
}

/** Add what a file has and this browser lacks. Nothing is replaced. */
export function restoreLessonFile(path: string, text: string): Outcome {
  const [, folder, suffix] = LESSON_PATH.exec(path) ?? [];
  const entries = entriesIn(path, text);
  if (!folder) return restoreProgress(entries);
  return restoreWork(`lesson:${decodeURIComponent(folder)}:${suffix}`, entries);
}

function entriesIn(path: string, text: string): [string, unknown][] {
  try {
    return Object.entries(JSON.parse(text));
  } catch {
    throw new Error(`${path} is damaged.`);
  }
}

function restoreProgress(entries: [string, unknown][]): Outcome {
  let outcome: Outcome = "present";
  for (const [key, value] of entries) {
    if (!PROGRESS_KEY.test(key) || recall(key, null) !== null) continue;
    if (!remember(key, value)) return "refused";
    outcome = "restored";
  }
  return outcome;
}

/** Where this browser has another text, the file's is put with what was tried at the prompt. */
function restoreWork(key: string, entries: [string, unknown][]): Outcome {
  const texts = recall<Record<string, string>>(key, {});
  let isChanged = false;
  for (const [name, text] of entries) {
    if (typeof text !== "string" || texts[name] === text) continue;
    if (name in texts && Object.values(texts).includes(text)) continue;
    texts[name in texts ? `tried:${newId()}` : name] = text;
    isChanged = true;
  }
  if (!isChanged) return "present";
  return remember(key, texts) ? "restored" : "refused";
}
