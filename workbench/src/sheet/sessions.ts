// Code as the manual shows it: each input after a prompt, and then its output.
// Its twin is in shtml/shell/sheets/reader.py, for the reason that markdown.ts gives.

import type { Suffix } from "../editor";
import type { Code } from "./sheet";

const FIRST_PROMPTS: Record<Suffix, string> = { py: ">>> ", hy: "=> ", scm: "> " };
const FURTHER_PROMPT = /^\.{2,3} /;
const BARE_FURTHER_PROMPT = /^\.{2,3}$/;

export function isSession(text: string, language: Suffix): boolean {
  return text.trimStart().startsWith(FIRST_PROMPTS[language]);
}

/** A cell for each input of a session. */
export function cellsOfSession(text: string, language: Suffix): Code[] {
  const prompt = FIRST_PROMPTS[language];
  const exchanges: { input: string[]; output: string[] }[] = [];
  for (const line of text.trimStart().split("\n")) {
    if (line.startsWith(prompt) || line === prompt.trim()) {
      exchanges.push({ input: [line.slice(prompt.length)], output: [] });
      continue;
    }
    const { input, output } = exchanges[exchanges.length - 1];
    if (!output.length && FURTHER_PROMPT.test(line)) {
      input.push(line.replace(FURTHER_PROMPT, ""));
    } else if (!output.length && input.length > 1 && BARE_FURTHER_PROMPT.test(line)) {
      input.push(""); // Straight after a first line, dots stand for output that is left out.
    } else {
      output.push(line);
    }
  }
  const cells: Code[] = [];
  for (const exchange of exchanges) {
    const cell: Code = { kind: "code", language, code: exchange.input.join("\n").trimEnd() };
    const output = exchange.output.join("\n").trimEnd();
    if (output) cell.output = output;
    if (cell.code) cells.push(cell);
  }
  return cells;
}
