// Whether an input is ready to be run. The terminal's prompt asks Python's `Language` the same, but
// here Enter must be answered at once, even while Python is loading or busy.

import type { Suffix } from "../editor";
import { closes, type Token, tokenize } from "./tokens";

/** A Python statement that begins with one of these belongs with another. */
const CONTINUED = new Set(["@", "try", "except", "finally", "elif", "else"]);

/** Should Enter run this, or begin another line? A Python block ends with an empty line. */
export function isWhole(code: string, suffix: Suffix): boolean {
  const tokens = tokenize(code, suffix).filter(({ kind }) => kind !== "comment");
  const opened: Token[] = [];
  const outermost: Token[] = []; // Those that no brackets are around.
  for (const token of tokens) {
    if (token.kind === "unclosed") return false;
    if (token.kind === "close") {
      const open = opened.pop();
      if (!open || !closes(token, open)) return true; // More text cannot repair it.
    }
    if (!opened.length) outermost.push(token);
    if (token.kind === "open") opened.push(token);
  }
  if (opened.length || tokens.at(-1)?.kind === "prefix") return false;
  return suffix !== "py" || /\n[ \t]*$/.test(code) || !isInBlock(code, outermost);
}

function isInBlock(code: string, outermost: Token[]): boolean {
  const lines = logicalLines(code, outermost);
  const last = lines.at(-1);
  if (!last) return false;
  if (CONTINUED.has(last[0].text) || endsWith(last, ":") || endsWith(last, "\\")) return true;
  const isIndented = /[ \t]/.test(code.charAt(last[0].from - 1));
  return isIndented && lines.some((line) => endsWith(line, ":"));
}

/** Python's lines, which go on inside brackets and after a backslash. */
function logicalLines(code: string, outermost: Token[]): Token[][] {
  const lines: Token[][] = [];
  let previous: Token | undefined;
  for (const token of outermost) {
    const isJoined = token.kind === "close" || previous?.text === "\\";
    const isOnNewLine = !previous || code.slice(previous.to, token.from).includes("\n");
    if (isOnNewLine && !isJoined) lines.push([]);
    lines[lines.length - 1].push(token);
    previous = token;
  }
  return lines;
}

function endsWith(line: Token[], text: string): boolean {
  return line.at(-1)?.text === text;
}
