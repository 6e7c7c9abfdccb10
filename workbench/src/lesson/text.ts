// A lesson as it is set on the page, with the reader's edits in its cells.

import { make } from "../dom";
import type { Suffix } from "../editor";
import { digest } from "../packed";
import type { Python } from "../python";
import { renderProse } from "../sheet/prose";
import type { Code, Sheet } from "../sheet/sheet";
import { LessonCell } from "./cell";
import { type Section, sectionsOf } from "./lesson";
import type { LessonWork } from "./work";

const PREDICTION = /^predict\b/i;
const ANSWER = /^the answers?$/i;

export class LessonText {
  readonly sections: HTMLElement[];
  /** The lesson's own cells, in order. */
  readonly cells: LessonCell[] = [];
  onRun = (_cell: LessonCell) => {};

  private names = new Set<string>(); // Under which the edits of those cells are saved.

  constructor(
    sheet: Sheet,
    private work: LessonWork,
    private python: Python,
  ) {
    this.sections = sectionsOf(sheet).map((section) => this.sectionView(section));
    const strays = work.all("cell:").filter(([name]) => !this.names.has(name));
    if (strays.length) this.sections.push(this.straysView(strays, sheet.language));
  }

  private sectionView({ heading, parts }: Section): HTMLElement {
    const title = heading && prose(`## ${heading}`);
    const views = parts.map((part) => {
      if (typeof part === "string") return prose(part);
      const cell = this.newCell(part);
      cell.isPrediction = PREDICTION.test(heading) && !part.output;
      return cell.element;
    });
    if (!ANSWER.test(heading)) return make("section", {}, title, ...views);
    const folded = make("details", {}, make("summary", {}, "Show the answer"), ...views);
    return make("section", {}, title, folded);
  }

  private newCell(given: Code): LessonCell {
    const name = this.nameFor(given.code);
    const cell = new LessonCell(given, this.python);
    const restore = cell.addButton("Undo my changes", () => {
      cell.rewrite(given.code, given.language);
      cell.element.focus();
    });
    const showEdited = () => {
      restore.hidden = cell.code === given.code;
      cell.element.classList.toggle("edited", !restore.hidden);
      cell.showState();
    };
    cell.rewrite(this.work.get(name) ?? given.code, given.language);
    showEdited();
    let saved = cell.code;
    cell.onChange = () => {
      if (cell.code === saved) return; // It was only run, and must not undo another tab's edit.
      saved = cell.code;
      this.work.set(name, saved === given.code ? undefined : saved);
      showEdited();
    };
    cell.onRun = () => this.onRun(cell);
    this.cells.push(cell);
    return cell;
  }

  /** A cell is known by its own code, so an edit stays with it when the lesson is rearranged. */
  private nameFor(code: string): string {
    const stem = `cell:${digest(code)}`;
    let occurrence = 1;
    while (this.names.has(`${stem}:${occurrence}`)) occurrence += 1;
    this.names.add(`${stem}:${occurrence}`);
    return `${stem}:${occurrence}`;
  }

  /** Edits of cells that the lesson no longer has. */
  private straysView(strays: [string, string][], language: Suffix): HTMLElement {
    const words =
      "## Your earlier edits\n\nThis lesson has changed. You wrote these in cells that it no longer has.";
    const views = strays.map(([name, code]) => {
      const cell = ownCell({ kind: "code", language, code }, name, this.work, this.python);
      cell.onRun = () => this.onRun(cell);
      return cell.element;
    });
    return make("section", {}, prose(words), ...views);
  }
}

/** A cell that is all the reader's own. It is saved under `name` until they delete it. */
export function ownCell(given: Code, name: string, work: LessonWork, python: Python): LessonCell {
  const cell = new LessonCell(given, python);
  cell.onChange = () => {
    if (cell.element.isConnected) work.set(name, cell.code);
    cell.showState();
  };
  cell.addButton("Delete", () => {
    cell.element.remove();
    work.set(name);
  });
  return cell;
}

function prose(markdown: string): HTMLElement {
  return make("div", { className: "prose" }, renderProse(markdown));
}
