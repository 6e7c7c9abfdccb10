// The open lesson, or the reference: its text, the reader's place in it, and the way on.

import { addressFields, currentView, linkTo, type Stop } from "../address";
import type { Course } from "../course";
import { byId, make, notice } from "../dom";
import type { Suffix } from "../editor";
import {
  chooseCourseLanguage,
  courseLanguage,
  lastStop,
  noteReading,
  noteStop,
  readingOf,
} from "../learner";
import { type Step, stepAfter } from "../outline";
import type { Python } from "../python";
import { sheetFor } from "../sheet/one-language";
import { DEFAULT_PAGE } from "../sheet/sheet";
import type { LessonCell } from "./cell";
import type { Lesson } from "./lesson";
import { goToPlace, placeIn } from "./place";
import { LessonRunner } from "./running";
import { LessonText } from "./text";
import { Trying } from "./trying";
import { LessonWork } from "./work";

const MIN_COLUMNS = 30;
const MARGIN_PIXELS = 40; // A cell's padding and border.

type Shown = { lesson: Lesson; language: Suffix; work: LessonWork; text: LessonText };

export class LessonView {
  private box = byId("lesson-scroll");
  private shown?: Shown;
  private trying: Trying;
  private runner: LessonRunner;

  constructor(
    private python: Python,
    private course: Course,
  ) {
    this.trying = new Trying(python);
    this.runner = new LessonRunner(python, () => this.columns());
    this.trying.onRun = (cell) => this.runner.run(cell, this.cellsSoFar());
    this.trying.prompt.onInterrupt = () => this.stop();
    this.trying.prompt.onLanguage = () => this.speak(this.trying.prompt.suffix);
    byId("reset-lesson").onclick = () => this.reset();
    this.box.onscroll = () => this.notePlace();
    byId("lesson-end").onclick = () => this.notePlace(); // The last scroll may not be reported yet.
  }

  /** Show the lesson that the address names, or the reference, at the reader's place. */
  async open() {
    const { hash } = location;
    const id = addressFields().get("lesson"); // It is null for the reference.
    const language = courseLanguage();
    const { lesson, lab } = await (id === null
      ? this.course.reference(language)
      : this.course.unit(id));
    if (location.hash !== hash) return; // The reader has gone elsewhere in the meantime.
    if (!lesson) throw new Error(`The lab ${id} has no lesson.`);
    const { shown } = this;
    const isShown = shown?.lesson.id === lesson.id && shown.lesson.text === lesson.text;
    if (!isShown || shown.language !== language || shown.work.isChangedElsewhere) {
      this.show(lesson, language);
    }
    if (id === null) showWayBack(lastStop());
    else if (lab) showWayOn({ kind: "lab", id, title: lab.title });
    else showWayOn(undefined);
    byId("to-reference").hidden = id === null;
    byId("from-reference").hidden = id !== null;
    byId("lesson").inert = false;
    this.returnToPlace();
    if (id === null) return;
    noteStop({ kind: "lesson", id });
    if (lab) return;
    const outline = await this.course.outline();
    if (location.hash === hash) showWayOn(stepAfter(outline, { kind: "lesson", id }));
  }

  stop() {
    this.runner.stop();
  }

  private show(lesson: Lesson, language: Suffix) {
    const sheet = sheetFor(language, lesson.text, lesson.id);
    const work = new LessonWork(lesson.id, language);
    const text = new LessonText(sheet, work, this.python);
    text.onRun = (cell) => this.runner.run(cell, cellsBefore(cell, text.cells));
    this.shown = { lesson, language, work, text };
    byId("lesson-title").textContent = sheet.title.replaceAll("`", "");
    byId("lesson-text").replaceChildren(...text.sections);
    byId("lesson-page").hidden = sheet.page === DEFAULT_PAGE;
    byId("lesson-page-name").textContent = "url" in sheet.page ? sheet.page.url : sheet.page.name;
    byId("lesson-frame").replaceChildren(make("p", {}, "The page will be here in a moment."));
    byId("lesson-advice").hidden = text.cells.length === 0;
    this.trying.show(work, language);
    this.runner.begin(sheet.page, text.cells);
  }

  /** Switch the course to this programming language, and show the lesson in it. */
  private async speak(language: Suffix) {
    chooseCourseLanguage(language);
    try {
      await this.open();
      byId("lesson-language").querySelector<HTMLElement>(":checked")?.focus();
    } catch (error) {
      notice((error as Error).message);
    }
  }

  private reset() {
    if (!this.shown) return;
    const { lesson, language, work } = this.shown;
    const hasWork = work.all("").length > 0;
    if (hasWork && !confirm("Remove your changes to this lesson, and what you tried?")) return;
    work.clear();
    this.show(lesson, language);
    this.returnToPlace();
  }

  private returnToPlace() {
    if (!this.shown) return;
    const { lesson, text } = this.shown;
    goToPlace(this.box, text.sections, readingOf(lesson.id)?.place);
    if (!byId("lesson-language").matches(":focus-within")) this.box.focus(); // So that keys scroll.
    this.notePlace();
  }

  /** Save how far the reader has scrolled, and whether that is to the end. */
  private notePlace() {
    if (!this.shown || currentView() !== "lesson" || byId("lesson").inert) return;
    const { lesson, text } = this.shown;
    noteReading(lesson.id, { place: placeIn(this.box, text.sections) });
    if (this.isReached(byId("lesson-end"))) noteReading(lesson.id, { isRead: true });
  }

  /** The prompt knows the names of every cell that the reader has come to. */
  private cellsSoFar(): LessonCell[] {
    const cells = this.shown?.text.cells ?? [];
    const isSeen = ({ element }: LessonCell) =>
      !element.closest("details:not([open])") && this.isReached(element);
    return cells.slice(0, cells.findLastIndex(isSeen) + 1);
  }

  private isReached(element: HTMLElement): boolean {
    return element.getBoundingClientRect().top < byId("lesson").getBoundingClientRect().bottom;
  }

  /** How many characters fit on a line of a cell's output. */
  private columns(): number {
    const pixels = byId("lesson-text").clientWidth - MARGIN_PIXELS;
    return Math.max(MIN_COLUMNS, Math.floor(pixels / this.trying.prompt.characterWidth));
  }
}

/** A cell that is not the lesson's own comes after them all. */
function cellsBefore(cell: LessonCell, cells: LessonCell[]): LessonCell[] {
  return cells.includes(cell) ? cells.slice(0, cells.indexOf(cell)) : cells;
}

function showWayOn(step: Step | undefined) {
  if (step) showLink(linkTo(step), `Go on to the ${step.kind}: ${step.title}`);
  else showLink("#course", "Back to the contents");
}

function showWayBack(stop: Stop | null) {
  byId<HTMLAnchorElement>("from-reference").href = stop ? linkTo(stop) : "#course";
  if (stop) showLink(linkTo(stop), `Back to your ${stop.kind}`);
  else showWayOn(undefined);
}

function showLink(href: string, words: string) {
  Object.assign(byId("lesson-next"), { href, textContent: words });
}
