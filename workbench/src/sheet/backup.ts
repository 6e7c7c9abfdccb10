// All of a student's work as one zip file, and work put back from a file.
//
//     sheets/TITLE.md
//     labs/LAB/lab_NAME.SUFFIX     and beside the answers to a packed lab, that lab
//     lessons/…                    as src/lesson/backup.ts says

import { strToU8, type Unzipped, unzipSync, zipSync } from "fflate";
import { download, notice } from "../dom";
import { latestLanguage } from "../learner";
import { LESSON_PATH, lessonFiles, restoreLessonFile } from "../lesson/backup";
import { fetched } from "../site";
import { announceChange, keysOf, recall, remember } from "../store";
import { fromMarkdown, toMarkdown } from "./markdown";
import { sheetFor } from "./one-language";
import { filenameOf, makeSheet, type Sheet, withoutOutput } from "./sheet";
import { allSheets, saveSheet } from "./shelf";

const SHEET_NAME = /\.(md|markdown)$/i;
const ZIP_NAME = /\.zip$/i;
const ANSWER_KEY = /^answer:(.+):(py|hy|scm)$/s;
// A folder that was unzipped and zipped again has a level above these.
const ANSWER_PATH = /(?:^|\/)labs\/([^/]+)\/[^/]+\.(py|hy|scm)$/;
const HIDDEN_PATH = /(^|\/)\./; // macOS adds such a file for each real one.
const MAX_SHEET_BYTES = 20e6; // The same as for `shtml run`.
const MAX_ZIP_BYTES = 300e6; // Unzipped, it must fit in a phone's memory.

export type Outcome = "restored" | "present" | "differs" | "refused";

export async function downloadAllWork() {
  const files = { ...(await sheetFiles()), ...(await answerFiles()), ...lessonFiles() };
  if (!Object.keys(files).length) throw new Error("There is no work in this browser yet.");
  const today = new Date().toISOString().slice(0, "YYYY-MM-DD".length);
  download(`shtml-work-${today}.zip`, zipSync(files));
}

async function sheetFiles(): Promise<Unzipped> {
  const files: Unzipped = {};
  const taken = new Set<string>(); // In lower case, as Windows and macOS compare names.
  for (const sheet of await allSheets()) {
    let name = filenameOf(sheet);
    for (let number = 2; taken.has(name.toLowerCase()); number++) {
      name = filenameOf(sheet).replace(SHEET_NAME, `-${number}.md`);
    }
    taken.add(name.toLowerCase());
    files[`sheets/${name}`] = strToU8(toMarkdown(sheet));
  }
  return files;
}

async function answerFiles(): Promise<Unzipped> {
  const files: Unzipped = {};
  for (const key of keysOf("answer:")) {
    const [, lab, suffix] = ANSWER_KEY.exec(key) ?? [];
    if (!lab) continue;
    const folder = `labs/${encodeURIComponent(lab)}`;
    const name = lab.replace(/\.lab$/, "").replace(/[^\p{L}\p{N}]/gu, "_");
    files[`${folder}/lab_${name}.${suffix}`] = strToU8(recall(key, ""));
    if (!lab.endsWith(".lab") || lab.includes("/")) continue;
    try {
      const packed = await fetched(`labs/${encodeURIComponent(lab)}`);
      files[`${folder}/${lab}`] = new Uint8Array(await packed.arrayBuffer());
    } catch {
      // The lab is off the site, or the site is out of reach. The answer is what matters.
    }
  }
  return files;
}

/** Whether a file is for `importFile`, and so is neither a page nor one answer. */
export function isImportable(file: File): boolean {
  return SHEET_NAME.test(file.name) || ZIP_NAME.test(file.name);
}

/**
 * Put a sheet's file on the shelf, and give the sheet to show. For a zip of work, restore it, tell
 * the user what was done, and give null. Nothing is replaced, and nothing is run. A file that
 * cannot be read throws an error for the user to read.
 */
export async function importFile(file: File): Promise<Sheet | null> {
  const isZip = ZIP_NAME.test(file.name);
  const limit = isZip ? MAX_ZIP_BYTES : MAX_SHEET_BYTES;
  if (file.size > limit) throw new Error(`${file.name} is over the limit of ${limit / 1e6} MB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (isZip) {
    notice(await restore(unzipped(bytes, file.name)), "file");
    announceChange();
    return null;
  }
  const sheet = sheetFor(latestLanguage(), textOf(bytes, file.name), file.name);
  const twin = (await shelved()).get(workIn(sheet));
  if (twin) return twin;
  await saveSheet(sheet);
  return sheet;
}

/** The sheets and answers in a zip file. */
function unzipped(bytes: Uint8Array, filename: string): Unzipped {
  let size = 0;
  let files: Unzipped;
  try {
    files = unzipSync(bytes, {
      filter: ({ name, originalSize }) => {
        if (HIDDEN_PATH.test(name)) return false;
        if (![SHEET_NAME, ANSWER_PATH, LESSON_PATH].some((kind) => kind.test(name))) return false;
        size += originalSize;
        return size <= MAX_ZIP_BYTES;
      },
    });
  } catch {
    throw new Error(`${filename} is damaged, or is not a zip file.`);
  }
  if (size > MAX_ZIP_BYTES) {
    throw new Error(`${filename} holds more than the limit of ${MAX_ZIP_BYTES / 1e6} MB.`);
  }
  if (!Object.keys(files).length) throw new Error(`${filename} holds no sheet and no answer.`);
  return files;
}

/** Restore each file that can be, and give an account of them all. */
async function restore(files: Unzipped): Promise<string> {
  const known = await shelved();
  const paths: Record<Outcome, string[]> = { restored: [], present: [], differs: [], refused: [] };
  const errors: string[] = [];
  for (const [path, bytes] of Object.entries(files)) {
    try {
      const outcome = await restoreFile(path, textOf(bytes, path), known);
      paths[outcome].push(path);
    } catch (error) {
      errors.push((error as Error).message);
    }
  }
  const words = [`Restored ${paths.restored.length} of ${Object.keys(files).length} files.`];
  if (paths.present.length) words.push(`Here already: ${paths.present.length}.`);
  if (paths.differs.length) {
    words.push(`This browser has other answers for ${paths.differs.join(", ")}, and keeps them.`);
    words.push("To use one from the zip, unzip it and press Open in its lab.");
  }
  if (paths.refused.length) {
    words.push(`This browser will not save ${paths.refused.join(", ")}, so keep the zip.`);
  }
  return [...words, ...errors].join(" ");
}

async function restoreFile(
  path: string,
  text: string,
  known: Map<string, Sheet>,
): Promise<Outcome> {
  if (SHEET_NAME.test(path)) return restoreSheet(path, text, known);
  if (LESSON_PATH.test(path)) return restoreLessonFile(path, text);
  return restoreAnswer(path, text);
}

async function restoreSheet(
  path: string,
  text: string,
  known: Map<string, Sheet>,
): Promise<Outcome> {
  const sheet = fromMarkdown(text, path);
  if (known.has(workIn(sheet))) return "present";
  const isTitleTaken = [...known.values()].some(({ title }) => title === sheet.title);
  const marked = makeSheet({ ...sheet, title: `${sheet.title} (restored)` });
  if (known.has(workIn(marked))) return "present";
  const isSaved = await saveSheet(isTitleTaken ? marked : sheet);
  return isSaved ? "restored" : "refused";
}

function restoreAnswer(path: string, text: string): Outcome {
  const [, folder, suffix] = ANSWER_PATH.exec(path) ?? [];
  const key = `answer:${decodeURIComponent(folder)}:${suffix}`;
  const answer = text.replace(/\r\n?/g, "\n");
  const here = recall<string | null>(key, null);
  if (here === answer) return "present";
  if (here !== null) return "differs";
  return remember(key, answer) ? "restored" : "refused";
}

/** The sheets on the shelf, each under the work that is in it. */
async function shelved(): Promise<Map<string, Sheet>> {
  return new Map((await allSheets()).map((sheet) => [workIn(sheet), sheet]));
}

function workIn(sheet: Sheet): string {
  return toMarkdown(withoutOutput(sheet));
}

function textOf(bytes: Uint8Array, filename: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${filename} is not text in UTF-8. Save it as UTF-8, and open it again.`);
  }
}
