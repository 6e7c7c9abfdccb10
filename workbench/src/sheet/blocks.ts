// Markdown as a run of fenced blocks, and how a block is written.
// Its twin is in shtml/shell/sheets/reader.py, for the reason that markdown.ts gives.

import MarkdownIt from "markdown-it";

/**
 * A fenced block, or a comment that divides two cells. Its first line reads
 * `SYNTAX [ROLE] [escaped] [NAME]`. It covers the lines from `start` up to `end`, counted from 0.
 */
export type Block = {
  syntax: string;
  role: string;
  name: string;
  isEscaped: boolean;
  isClosed: boolean;
  body: string;
  start: number;
  end: number;
};

export const DIVIDER = "<!-- cell -->";

const LABEL = /^(\S*)(?:\s+(page|file|draft|prose|code)(?!\S))?(\s+escaped(?!\S))?\s*(.*)$/s;
// Markdown changes a carriage return or a NUL, and UTF-8 cannot hold half of a surrogate pair.
const UNWRITABLE = /[\r\0\p{Surrogate}]/u;

const parser = new MarkdownIt("commonmark").disable("inline");

/** The blocks at the top level. One that is inside a list, a quote or a comment is prose. */
export function blocksIn(text: string): Block[] {
  const blocks: Block[] = [];
  for (const token of parser.parse(text, {})) {
    const isDivider = token.type === "html_block" && token.content.trim() === DIVIDER;
    if (token.level > 0 || !token.map || !(isDivider || token.type === "fence")) continue;
    const [start, end] = token.map;
    const [, syntax, role, escaped, name] = LABEL.exec(token.info.trim()) ?? [];
    const bodyLines = token.content.match(/[^\n]*\n|[^\n]+/g) ?? [];
    blocks.push({
      syntax: syntax.toLowerCase(),
      role: isDivider ? "divider" : (role ?? ""),
      name,
      isEscaped: Boolean(escaped),
      isClosed: isDivider || end - start === bodyLines.length + 2,
      body: token.content.replace(/\n$/, ""),
      start,
      end,
    });
  }
  return blocks;
}

/** Whether a text survives as it stands in a Markdown file. */
export function isWritable(text: string): boolean {
  return !UNWRITABLE.test(text);
}

/** A block that holds exactly this text. One that would not survive is written as JSON. */
export function fenced(label: string, text: string, name?: string): string {
  const words = [label];
  let body = text;
  if (!isWritable(text)) {
    words.push("escaped");
    body = JSON.stringify(text);
  }
  if (name) words.push(JSON.stringify(name).replaceAll("`", "\\u0060"));
  let fence = "```";
  for (const [run] of body.matchAll(/`{3,}/g)) {
    if (run.length >= fence.length) fence = `${run}\``;
  }
  const bodyLines = body ? [body] : [];
  return [fence + words.join(" "), ...bodyLines, fence].join("\n");
}
