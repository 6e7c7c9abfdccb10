// The instructor's two lists, and the text of the files that they add.

export const LAB_INDEX = "labs/index.txt";
export const CONTENTS = "labs/contents.txt";

const FILE_NAME = /\.(lab|md|markdown)$/i;
const LESSON_NAME = /\.(md|markdown)$/i;

/** A line that says something. They are numbered from 1. */
export type Line = { text: string; number: number };

export function pathOf(file: string): string {
  return `labs/${encodeURIComponent(file)}`;
}

export function isLessonFile(name: string): boolean {
  return LESSON_NAME.test(name);
}

/** Whether a line of contents.txt names a file. */
export function isFileName(text: string): boolean {
  return FILE_NAME.test(text);
}

/** A file in UTF-8, in Notepad's "ANSI", or in the UTF-16 that PowerShell writes or appends. */
export async function textOf(file: Blob): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const marks: Record<string, string> = { "255,254": "utf-16le", "254,255": "utf-16be" };
  const encoding = marks[bytes.slice(0, 2).join()] ?? (isUtf8(bytes) ? "utf-8" : "windows-1252");
  return new TextDecoder(encoding).decode(bytes).replaceAll("\0", "");
}

function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/** Some hosts answer for a missing file with a page, and call that a success. */
export function isWebPage(text: string): boolean {
  return /^\s*<(!doctype html|html)/i.test(text);
}

/** The lines of a list that are neither blank nor comments. */
export async function linesIn(file: Blob): Promise<Line[]> {
  const content = await textOf(file);
  if (isWebPage(content)) return [];
  const lines = content
    .split(/\r\n?|\n/)
    .map((text, at) => ({ text: text.trim(), number: at + 1 }));
  return lines.filter(({ text }) => text && !text.startsWith("#"));
}
