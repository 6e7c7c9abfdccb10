// A lesson's text, and the sections that one reader is shown of it.

import { proseSections } from "../sheet/prose";
import type { Code, Sheet } from "../sheet/sheet";

/** `text` is a sheet's file, with all of its languages. */
export type Lesson = { id: string; title: string; text: string };

/** A part is prose in Markdown, or code. What comes before the first `##` has no heading. */
export type Section = { heading: string; parts: (string | Code)[] };

// Only comments may come before it.
const TITLE = /^\s*(?:<!--.*-->\s*)*# +(\S.*)/;

export function readLesson(id: string, text: string): Lesson {
  const title = TITLE.exec(text)?.[1].replaceAll("`", "").trim();
  return { id, title: title ?? id.replace(/\.\w+$/, ""), text };
}

export function sectionsOf(sheet: Sheet): Section[] {
  const sections: Section[] = [{ heading: "", parts: [] }];
  const add = (part: string | Code) => sections[sections.length - 1].parts.push(part);
  for (const cell of sheet.cells) {
    if (cell.kind === "code") {
      add(cell);
      continue;
    }
    for (const { heading, text } of proseSections(cell.text)) {
      if (heading) sections.push({ heading, parts: [] });
      if (text.trim()) add(text);
    }
  }
  return sections;
}
