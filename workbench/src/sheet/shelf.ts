// The sheets that this browser keeps. docs/workbench.md says how, and that must stay readable.
//
// Cells go to localStorage, which has written them by the time that it returns. It holds only
// about 5 MB, so a large page goes to IndexedDB.

import { del, get, set } from "idb-keyval";
import { clearNotice, notice } from "../dom";
import type { Suffix } from "../editor";
import { askToPersist, forget, keysOf, PREFIX, recall, remember } from "../store";
import { type Cell, DEFAULT_PAGE, makeSheet, newId, type Page, type Sheet } from "./sheet";

export { claimSheet } from "./claims";

/** `changed` is when the sheet was last saved, in milliseconds since 1970. */
export type Listed = { id: string; title: string; changed: number };
/** `page` is null if it is in IndexedDB. `revision` is new at every save. */
type Stored = Omit<Sheet, "page"> & { page: Page | null; changed: number; revision: string };

// These keep one sheet from taking the storage that other sheets and the labs' answers need.
const MAX_SMALL_PAGE = 20_000;
const MAX_OUTPUT_KEPT = 200_000;
const REFUSAL = "This browser will not save your sheet. Download it before you leave.";

const revisions = new Map<string, string>(); // Of each sheet, as this tab last read or wrote it.
const copies = new Map<string, string>(); // Where this tab saves a sheet that another has changed.
const largePages = new Map<string, { page: Page; isSaved: Promise<boolean> }>();
const atRisk = new Set<string>(); // The sheets that the browser has refused, or is still writing.

adoptEarlierWork();
addEventListener("beforeunload", (event) => {
  if (atRisk.size) event.preventDefault();
});

/** Every sheet, with the one that was changed last first. */
export function listSheets(): Listed[] {
  const listed: Listed[] = [];
  for (const key of keysOf("sheet:")) {
    const stored = recall<Stored | null>(key, null);
    if (stored) listed.push({ id: stored.id, title: stored.title, changed: stored.changed });
  }
  return listed.sort((first, second) => second.changed - first.changed);
}

/** A sheet to work on, or null if there is none with that id. */
export async function openSheet(id: string): Promise<Sheet | null> {
  const stored = storedSheet(id);
  if (!stored) return null;
  const sheet = await withPage(stored);
  if (revisions.get(id) !== stored.revision) {
    largePages.delete(id);
    if (!stored.page) largePages.set(id, { page: sheet.page, isSaved: Promise.resolve(true) });
  }
  revisions.set(id, stored.revision);
  copies.delete(id);
  return sheet;
}

/** Every sheet in full, only to be read. */
export async function allSheets(): Promise<Sheet[]> {
  const stored = listSheets().flatMap(({ id }) => storedSheet(id) ?? []);
  return Promise.all(stored.map(withPage));
}

/** Put a sheet on the shelf. It always gets a new id, so it replaces none. */
export function newSheet(parts: Partial<Sheet> = {}): Sheet {
  const sheet = makeSheet(parts);
  saveSheet(sheet);
  return sheet;
}

/**
 * Save a sheet. Its cells are safe as soon as this is called, and its page once this resolves.
 * If the browser refuses, the user is told, and the result is false.
 */
export async function saveSheet(given: Sheet): Promise<boolean> {
  const sheet = apartFromOtherTabs(given);
  const before = storedSheet(sheet.id);
  if (!before) largePages.delete(sheet.id); // Another tab may have deleted it, page and all.
  const isSmall = sizeOf(sheet.page) <= MAX_SMALL_PAGE;
  const areCellsSaved = saveCells(sheet, isSmall ? sheet.page : null);
  if (isSmall && areCellsSaved && before?.page === null) dropLargePage(sheet.id);
  atRisk.add(sheet.id);
  const isPageSaved = isSmall || (await saveLargePage(sheet.id, sheet.page));
  if (!areCellsSaved || !isPageSaved) {
    notice(REFUSAL, "sheet storage");
    return false;
  }
  atRisk.delete(sheet.id);
  if (atRisk.size === 0) clearNotice("sheet storage");
  if (sheet.cells.length || !("url" in sheet.page)) askToPersist();
  return true;
}

export async function deleteSheet(id: string) {
  forget(`sheet:${id}`);
  atRisk.delete(id);
  await dropLargePage(id);
}

/** Delete a sheet that this tab has left blank, unless another tab has written in it since. */
export async function discardSheet(id: string) {
  if (storedSheet(id)?.revision === revisions.get(id)) await deleteSheet(id);
}

function storedSheet(id: string): Stored | null {
  return recall<Stored | null>(`sheet:${id}`, null);
}

async function withPage(stored: Stored): Promise<Sheet> {
  const { id, title, cells, draft, language } = stored;
  const found = stored.page ?? (await largePageOf(stored));
  if (!found) notice(`This browser has not kept the page of “${title}”. Open that page again.`);
  return { id, title, page: found ?? DEFAULT_PAGE, cells, draft, language };
}

/** If this tab saved the sheet last, it has the page, even one that the browser refused. */
async function largePageOf({ id, revision }: Stored): Promise<Page | undefined> {
  const known = largePages.get(id);
  if (known && revisions.get(id) === revision) return known.page;
  try {
    return await get<Page>(PREFIX + id);
  } catch {
    return undefined;
  }
}

/** The sheet as this tab is to save it: as a copy, if another tab has changed it meanwhile. */
function apartFromOtherTabs(sheet: Sheet): Sheet {
  let id = copies.get(sheet.id) ?? sheet.id;
  const stored = storedSheet(id);
  if (stored && stored.revision !== revisions.get(id)) {
    const isOnScreen = location.hash === `#sheet=${id}`;
    id = newId();
    copies.set(sheet.id, id);
    if (isOnScreen) history.replaceState(history.state, "", `#sheet=${id}`);
    notice("Another tab has changed this sheet, so your work here is saved as a copy.");
  }
  return id === sheet.id ? sheet : { ...sheet, id, title: `${sheet.title} (copy)` };
}

/** Output can be had again by running the code, so it is dropped when storage is short. */
function saveCells(sheet: Sheet, page: Page | null): boolean {
  const revision = newId();
  revisions.set(sheet.id, revision);
  const write = (outputLimit: number) => {
    const cells = withOutputUpTo(outputLimit, sheet.cells);
    const stored: Stored = { ...sheet, page, cells, changed: Date.now(), revision };
    return remember(`sheet:${sheet.id}`, stored);
  };
  return write(MAX_OUTPUT_KEPT) || write(0);
}

function withOutputUpTo(characters: number, cells: Cell[]): Cell[] {
  let charactersLeft = characters;
  return cells.map((cell) => {
    if (cell.kind === "prose" || !cell.output) return cell;
    if (cell.output.length > charactersLeft) return { ...cell, output: undefined };
    charactersLeft -= cell.output.length;
    return cell;
  });
}

/** A page is written once, and not again at every key. */
function saveLargePage(id: string, page: Page): Promise<boolean> {
  const known = largePages.get(id);
  if (known && isSamePage(known.page, page)) return known.isSaved;
  const isSaved = writePage(id, page);
  largePages.set(id, { page, isSaved });
  return isSaved;
}

async function writePage(id: string, page: Page): Promise<boolean> {
  try {
    await set(PREFIX + id, page);
    return true;
  } catch {
    return false;
  }
}

async function dropLargePage(id: string) {
  largePages.delete(id);
  try {
    await del(PREFIX + id);
  } catch {
    // Where IndexedDB is forbidden, no page was ever put in it.
  }
}

/** The name and the content of a page, and of each file that is kept with it. */
function textsOf(page: Page): string[] {
  const ofFiles = (page.files ?? []).flatMap(({ name, data }) => [name, data]);
  if ("url" in page) return ["", page.url, ...ofFiles];
  return [page.name, "markup" in page ? page.markup : page.data, ...ofFiles];
}

function sizeOf(page: Page): number {
  return textsOf(page).reduce((size, text) => size + text.length, 0);
}

function isSamePage(first: Page, second: Page): boolean {
  const texts = textsOf(first);
  const others = textsOf(second);
  return texts.length === others.length && texts.every((text, index) => text === others[index]);
}

/** Once, make a sheet of a prompt's history and draft from before there were sheets. */
function adoptEarlierWork() {
  if (recall("has-sheets", false)) return;
  const cells: Cell[] = [];
  for (const language of ["py", "hy", "scm"] as const) {
    for (const code of recall<string[]>(`history:${language}`, [])) {
      cells.push({ kind: "code", language, code });
    }
  }
  const draft = recall("draft", "");
  const language = recall<Suffix>("language", "py");
  // Its id is fixed, so that two tabs that start together make one sheet.
  const sheet = { ...makeSheet({ title: "Earlier work", cells, draft, language }), id: "earlier" };
  const hasWork = cells.length > 0 || draft !== "";
  if (hasWork && !storedSheet(sheet.id) && !saveCells(sheet, sheet.page)) return;
  remember("has-sheets", true);
}
