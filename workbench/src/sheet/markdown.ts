// A sheet's file. docs/sheets.md gives the format, and shtml/shell/sheets/reader.py reads it too.
// This twin exists so that a sheet opens and saves while Python is loading or busy. A test holds
// the two to the same cells.

import type { Suffix } from "../editor";
import { type Block, blocksIn, DIVIDER, fenced, isWritable } from "./blocks";
import { cellsOfSession, isSession } from "./sessions";
import {
  type Cell,
  type Code,
  DEFAULT_PAGE,
  type HeldFile,
  makeSheet,
  type Page,
  type Sheet,
} from "./sheet";

const VERSION = 1;
const VERSION_LINE = /^\s*<!--\s*shtml sheet\s+(\S+?)\s*-->/;
const TITLE_LINE = /^#(?: (.*))?$/s;
const SYNTAXES: Record<Suffix, string> = { py: "python", hy: "hy", scm: "scheme" };
/** What the words after a fence may call each language. */
export const SUFFIXES = new Map<string, Suffix>([
  ["python", "py"],
  ["python3", "py"],
  ["py", "py"],
  ["pycon", "py"],
  ["hy", "hy"],
  ["scheme", "scm"],
  ["scm", "scm"],
]);

// Writing.

/** The text of a sheet's file, from which `fromMarkdown` gives the same sheet. */
export function toMarkdown(sheet: Sheet): string {
  const title = sheet.title.replace(/[\r\n]+/g, " ");
  const parts = [`<!-- shtml sheet ${VERSION} -->\n${title ? `# ${title}` : "#"}`];
  if ("url" in sheet.page) parts.push(fenced("url page", sheet.page.url));
  sheet.cells.forEach((cell, index) => {
    if (cell.kind === "code") {
      parts.push(...writtenCode(cell));
      return;
    }
    if (sheet.cells[index - 1]?.kind === "prose") parts.push(DIVIDER);
    parts.push(standsAlone(cell.text) ? cell.text : fenced("markdown prose", cell.text));
  });
  if (sheet.draft || sheet.language !== lastLanguage(sheet.cells)) {
    parts.push(fenced(`${SYNTAXES[sheet.language]} draft`, sheet.draft));
  }
  // A page that is held can be long, so it comes last.
  if ("markup" in sheet.page) parts.push(fenced("html page", sheet.page.markup, sheet.page.name));
  if ("data" in sheet.page) parts.push(writtenFile("page", sheet.page));
  for (const file of sheet.page.files ?? []) parts.push(writtenFile("file", file));
  return `${parts.join("\n\n")}\n`;
}

function writtenFile(role: "page" | "file", { name, data }: HeldFile): string {
  const lines = data.match(/.{1,76}/g) ?? [];
  return fenced(`base64 ${role}`, lines.join("\n"), name);
}

function writtenCode({ language, code, output }: Code): string[] {
  const syntax = SYNTAXES[language];
  const block = fenced(isSession(code, language) ? `${syntax} code` : syntax, code);
  return output ? [block, fenced("output", output)] : [block];
}

/** Whether prose can be written bare: it holds none of a sheet's blocks, and leaves nothing open. */
function standsAlone(text: string): boolean {
  if (!text.trim() || !isWritable(text)) return false;
  const blocks = blocksIn(`${text}\n\n${DIVIDER}\n`).filter(isSheetBlock);
  return blocks.length === 1 && blocks[0].start === text.split("\n").length + 1;
}

// Reading.

/** A new sheet, not yet saved. An error names the file and the line. */
export function fromMarkdown(content: string, filename: string): Sheet {
  const text = content.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const version = VERSION_LINE.exec(text)?.[1] ?? String(VERSION);
  if (version !== String(VERSION)) {
    throw new Error(
      `${filename} is a sheet of format ${version}, and this workbench reads format ${VERSION}. ` +
        "Open it in a newer workbench.",
    );
  }
  const lines = text.split("\n");
  const heading = readHeading(lines);
  const cells: Cell[] = [];
  const files: HeldFile[] = [];
  const parts: Partial<Sheet> = { title: heading.title ?? stemOf(filename), cells };
  let position = heading.end;
  for (const block of blocksIn(text).filter(isSheetBlock)) {
    cells.push(...proseOf(lines.slice(position, block.start)));
    position = block.end;
    try {
      addBlock(block, cells, files, parts);
    } catch (error) {
      throw new Error(`${filename}, line ${block.start + 1}: ${(error as Error).message}.`);
    }
  }
  cells.push(...proseOf(lines.slice(position)));
  if (files.length) parts.page = { ...(parts.page ?? DEFAULT_PAGE), files };
  return makeSheet({ language: lastLanguage(cells), ...parts });
}

/** Any title, and how many lines it and the version take up. */
function readHeading(lines: string[]): { title?: string; end: number } {
  const nextWritten = (from: number) => lines.findIndex((line, n) => n >= from && line.trim());
  const first = nextWritten(0);
  const end = VERSION_LINE.test(lines[first] ?? "") ? first + 1 : 0;
  const next = nextWritten(end);
  const found = TITLE_LINE.exec(lines[next] ?? "");
  return found ? { title: found[1] ?? "", end: next + 1 } : { end };
}

function stemOf(path: string): string {
  return path.replace(/^.*\//, "").replace(/\.\w+$/, "");
}

function isSheetBlock({ syntax, role }: Block): boolean {
  if (["page", "prose", "divider"].includes(role)) return true;
  if (role === "file" && syntax === "base64") return true;
  return syntax === "output" || SUFFIXES.has(syntax);
}

/** The cell, if any, between two blocks. One blank line at each end only sets it apart. */
function proseOf(lines: string[]): Cell[] {
  const text = lines.join("\n").replace(/^\n/, "").replace(/\n$/, "");
  return text.trim() ? [{ kind: "prose", text }] : [];
}

function addBlock(block: Block, cells: Cell[], files: HeldFile[], parts: Partial<Sheet>) {
  if (block.role === "divider") return;
  if (!block.isClosed) throw new Error("this block is never closed, so the file may be cut short");
  const text = block.isEscaped ? unquoted(block.body) : block.body;
  const language = SUFFIXES.get(block.syntax);
  if (block.role === "page") {
    if (parts.page) throw new Error("a sheet has one page, and this is a second");
    parts.page = pageOf(block, text);
  } else if (block.syntax === "base64" && block.role === "file") {
    files.push(fileOf(block, text));
  } else if (block.role === "prose") {
    cells.push({ kind: "prose", text });
  } else if (!language) {
    addOutput(text, cells);
  } else if (block.role === "draft") {
    if (parts.draft !== undefined) throw new Error("a sheet has one draft, and this is a second");
    parts.draft = text;
    parts.language = language;
  } else if (block.role !== "code" && isSession(text, language)) {
    cells.push(...cellsOfSession(text, language));
  } else {
    cells.push({ kind: "code", language, code: text });
  }
}

/** Output belongs to the code before it. With none there, it is kept as prose. */
function addOutput(text: string, cells: Cell[]) {
  const last = cells.at(-1);
  if (last?.kind === "code" && !last.output) last.output = text;
  else cells.push({ kind: "prose", text: fenced("text", text) });
}

function pageOf(block: Block, text: string): Page {
  if (block.syntax === "url") return { url: text.trim() };
  if (block.syntax === "base64") return fileOf(block, text);
  return { name: nameOf(block), markup: text };
}

function fileOf(block: Block, text: string): HeldFile {
  const name = nameOf(block);
  if (!name && block.role === "file") throw new Error("this file has no name");
  try {
    return { name, data: btoa(atob(text)) };
  } catch {
    throw new Error(`this ${block.role}'s base64 is damaged`);
  }
}

function nameOf({ name }: Block): string {
  return name.startsWith('"') ? unquoted(name) : name;
}

function unquoted(json: string): string {
  try {
    const value = JSON.parse(json);
    if (typeof value === "string") return value;
  } catch {
    // It is reported below, like any other value that is not a string.
  }
  throw new Error("expected a JSON string, in double quotes");
}

function lastLanguage(cells: Cell[]): Suffix {
  return cells.findLast((cell) => cell.kind === "code")?.language ?? "py";
}
