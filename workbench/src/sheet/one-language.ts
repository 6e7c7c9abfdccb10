// Prose that is written once and read in Python, Hy or Scheme. docs/writing-lessons.md describes
// the notation. This file is the twin of shtml/labs/prose.py, and a test holds the two together.
// It exists so that a lesson can be read before Python has loaded.

import type { Suffix } from "../editor";
import { fromMarkdown, SUFFIXES } from "./markdown";
import type { Sheet } from "./sheet";

const MARKER = /^<!--\s*one language at a time\s*-->[ \t]*$\n?/m;
const NAMES: Record<Suffix, string> = { py: "Python", hy: "Hy", scm: "Scheme" };

const LANGUAGE = "(?:Python|Hy|Scheme)";
const LANGUAGES = String.raw`${LANGUAGE}(?:(?:,|\s+and)\s+${LANGUAGE})*`;
const FENCED = /^(`{3,}|~{3,})(.*)\n(?:.*\n)*?\1 *$\n*/gm;
const LABELLED = new RegExp(String.raw`^\*\*In\s+(${LANGUAGES}):\*\*\s((?:.+\n?)*\n*)`, "gm");
const CHOICE = new RegExp(String.raw`\{(${LANGUAGES}:\s(?:\x60[^\x60]*\x60|[^\x60{}])*)\}`, "g");
const OPTION_LABEL = new RegExp(String.raw`(?:^|;\s+)(${LANGUAGES}):\s`);
// Not in a path or a URL.
const SNAKE_CASE = /(?<![\p{L}\p{N}_/.=-])[a-z]+(?:_[a-z]+)+(?![\p{L}\p{N}_/]|\.[\p{L}\p{N}_])/gu;
const CODE_SPAN = /`([^`]+)`/g;

const LISP_NAMES: [string, string][] = [
  ["is_null", "null?"],
  ["is_pair", "pair?"],
  ["is_text", "text?"],
  ["is_element", "element?"],
  ["is_document", "document?"],
  ["has_tag", "tag?"],
];
/** The names that a language has in place of Python's, other than by a hyphen for an underscore. */
const OWN_NAMES: Record<Suffix, Map<string, string>> = {
  py: new Map(),
  hy: new Map(LISP_NAMES),
  scm: new Map([...LISP_NAMES, ["True", "#t"], ["False", "#f"]]),
};

/** The sheet in a file. If it asks to be read in one language, that is the reader's. */
export function sheetFor(reader: Suffix, content: string, filename: string): Sheet {
  const text = content.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  if (!MARKER.test(text)) return fromMarkdown(text, filename);
  const language = languageOnOffer(reader, text);
  try {
    return { ...fromMarkdown(inLanguage(language, text.replace(MARKER, "")), filename), language };
  } catch (error) {
    fromMarkdown(text, filename); // Its error has the number of the line in the whole file.
    throw error;
  }
}

/** A sheet that has no code in the reader's language is read in the first that it has. */
function languageOnOffer(reader: Suffix, text: string): Suffix {
  const offered = [...text.matchAll(FENCED)].flatMap((block) => languageOfBlock(block[2]) ?? []);
  if (offered.length === 0 || offered.includes(reader)) return reader;
  return offered[0];
}

/** What a reader of one language is shown of some Markdown. */
export function inLanguage(language: Suffix, markdown: string): string {
  const parts: string[] = [];
  let position = 0;
  for (const block of markdown.matchAll(FENCED)) {
    parts.push(proseIn(language, markdown.slice(position, block.index)));
    const own = languageOfBlock(block[2]);
    if (!own || own === language) parts.push(block[0]);
    position = block.index + block[0].length;
  }
  parts.push(proseIn(language, markdown.slice(position)));
  return parts.join("");
}

/** The language that a block's label names, as `scheme` and `text scheme` both do. */
export function languageOfBlock(label: string): Suffix | undefined {
  const [first, second] = label.trim().toLowerCase().split(/\s+/);
  return SUFFIXES.get(first === "text" ? second : first);
}

function proseIn(language: Suffix, prose: string): string {
  const kept = prose.replace(LABELLED, (_, whom, words) => (isNamed(language, whom) ? words : ""));
  const chosen = kept.replace(CHOICE, (_, options) => optionFor(language, options));
  return withNamesOf(language, chosen);
}

/** This language's words in `Python: one; Hy, Scheme: other`. It may have none. */
function optionFor(language: Suffix, options: string): string {
  const [, ...pieces] = options.split(OPTION_LABEL);
  for (let at = 0; at < pieces.length; at += 2) {
    if (isNamed(language, pieces[at])) return pieces[at + 1];
  }
  return "";
}

function isNamed(language: Suffix, whom: string): boolean {
  return whom.includes(NAMES[language]);
}

function withNamesOf(language: Suffix, prose: string): string {
  if (language === "py") return prose;
  const ownName = (name: string) => OWN_NAMES[language].get(name) ?? name;
  const renamed = prose.replace(CODE_SPAN, (_, name) => `\`${ownName(name)}\``);
  return renamed.replace(SNAKE_CASE, (name) => ownName(name).replaceAll("_", "-"));
}
