// What the page reads of a packed lab by itself, so that a lab opens before Python has loaded.

import type { Suffix } from "./editor";

/** The fields that are read here. Older files lack the optional ones. */
export type Packed = {
  name: string;
  title: string;
  lesson?: string;
  briefs?: Partial<Record<Suffix, string>>;
  notes?: Partial<Record<Suffix, string[]>>;
  picture?: unknown;
  "spelt hints"?: Partial<Record<Suffix, string[][]>>;
  tasks: { name: string }[];
  starters: Partial<Record<Suffix, string[]>>;
};

export type Paragraph = { text: string; isLaidOut: boolean };

/** A lab in one language. */
export type Version = {
  filename: string;
  starter: string;
  brief: string | Paragraph[]; // Markdown, or from an older file, the parts of its comment.
  drawing: string; // An older file's picture, in characters.
  rules: string[];
  hints?: string[][]; // Each task's. Without them, the lab's extras are asked for.
};

type Brief = Pick<Version, "brief" | "drawing" | "rules">;

export type Lab = {
  id: string; // A built-in lab's name, or the name of a file in labs/.
  digest: string; // It changes when the packed lab does.
  name: string;
  title: string;
  lesson: string; // A sheet's file, or nothing.
  tasks: { label: string }[];
  versions: Partial<Record<Suffix, Version>>;
};

const NEWEST_VERSION = 2;
const PARAGRAPH = /```.*?```|(?:(?!\n\n|```).)+/gs;
const LAID_OUT = /^([ \t]+\S|[-*+] |\d+[.)] |```|>>> |\|)|[│┌]/m;
const RULES = /^In \S+: (use|recur|assign|do without)\s/;

/** The lab that an instructor's file holds. It throws if the file is not a packed lab. */
export function readLab(id: string, content: string): Lab {
  let version = 0;
  try {
    const packed = JSON.parse(content);
    version = packed.version;
    if (packed.format === "shtml lab" && version <= NEWEST_VERSION) {
      return describe(id, digest(JSON.stringify(packed)), packed);
    }
  } catch {
    // Whatever is wrong with it, the advice is the same.
  }
  if (version > NEWEST_VERSION) {
    throw new Error(`${id} was packed by a newer shtml; this site must be built again with that`);
  }
  throw new Error(`${id} is not a packed lab, or is damaged; make it again with shtml lab pack`);
}

export function describe(id: string, digest: string, packed: Packed): Lab {
  const versions: Lab["versions"] = {};
  for (const [suffix, [starter]] of Object.entries(packed.starters)) {
    const filename = `lab_${packed.name.replaceAll("-", "_")}.${suffix}`;
    const hints = packed["spelt hints"]?.[suffix as Suffix];
    const commentEnd = starter.indexOf("\n\n");
    const [marker, ...lines] = starter.slice(0, commentEnd).split("\n");
    const comment = lines.map((line) => line.slice(marker.length + 1)).join("\n");
    const code = `${marker} shtml lab: ${id}\n${starter.slice(commentEnd + 2)}`;
    const told = briefOf(packed, suffix as Suffix) ?? takeApart(comment, packed);
    versions[suffix as Suffix] = { filename, hints, starter: code, ...told };
  }
  const tasks = packed.tasks.map((task) => ({ label: task.name.replaceAll("_", "-") }));
  const { name, title, lesson = "" } = packed;
  return { id, digest, name, title, lesson, tasks, versions };
}

function briefOf({ briefs, notes }: Packed, suffix: Suffix): Brief | undefined {
  const brief = briefs?.[suffix];
  if (brief === undefined) return undefined;
  return { brief, drawing: "", rules: notes?.[suffix] ?? [] };
}

/**
 * The brief of an older file, which has it only in its starter's opening comment.
 *
 * The comment has the title, the brief, any picture as code and as a drawing, any rules,
 * a note on the language, and how to check at a terminal.
 */
function takeApart(comment: string, packed: Packed): Brief {
  const parts = paragraphsOf(comment.replace(packed.title, ""));

  parts.pop(); // How to check at a terminal.
  const rules = parts.splice(-1);
  if (RULES.test(parts.at(-1) ?? "")) {
    const [asked] = parts.splice(-1);
    rules.unshift(...asked.split(/\n(?=In )/));
  }
  const [code, drawing = ""] = packed.picture ? parts.splice(-2) : [];
  const brief = parts.map(paragraph);
  if (code) brief.push({ text: code, isLaidOut: true });

  return { brief, drawing, rules: rules.map(onOneLine) };
}

function paragraphsOf(text: string): string[] {
  const parts = text.match(PARAGRAPH) ?? [];
  return parts.map((part) => part.replace(/^\n+/, "").trimEnd()).filter(Boolean);
}

function paragraph(text: string): Paragraph {
  if (LAID_OUT.test(text)) return { text, isLaidOut: true };
  return { text: onOneLine(text), isLaidOut: false };
}

/** Undo the filling of prose, which may have broken a word after its hyphen. */
function onOneLine(text: string): string {
  return text.replace(/(\w-)\n */g, "$1").replace(/\n */g, " ");
}

/** A text's length and its FNV-1a hash. A site on plain http has no `crypto.subtle`. */
export function digest(text: string): string {
  const OFFSET_BASIS = 0x811c9dc5;
  const PRIME = 0x01000193;
  let hash = OFFSET_BASIS;
  for (let at = 0; at < text.length; at++) {
    hash = Math.imul(hash ^ text.charCodeAt(at), PRIME);
  }
  return `${text.length}-${(hash >>> 0).toString(16)}`;
}
