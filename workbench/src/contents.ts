// The table of contents: each lesson and lab, the learner's progress, and where to go on.

import { linkTo } from "./address";
import { checkOf, checksOf, onChecks, uncreditedFailures } from "./checks";
import type { Course } from "./course";
import { byId, make } from "./dom";
import { LANGUAGES, languageChoice, type Suffix } from "./editor";
import { chooseCourseLanguage, courseLanguage, lastStop, readingOf } from "./learner";
import type { Lesson } from "./lesson/lesson";
import {
  isUnit,
  type Outline,
  type Part,
  type Step,
  stepAfter,
  stepsOf,
  type Unit,
  unitsIn,
} from "./outline";
import type { Lab } from "./packed";
import { onOtherTab, recall } from "./store";

export class Contents {
  private outline?: Outline;

  constructor(private course: Course) {
    const refresh = () => !byId("labs").hidden && this.draw();
    onOtherTab(refresh);
    onChecks(refresh);
  }

  async show() {
    languageChoice(
      byId("course-language"),
      ["py", "hy", "scm"],
      courseLanguage(),
      chooseCourseLanguage,
    );
    this.draw(); // As it was last time, until the instructor's lists have been read again.
    this.outline = await this.course.outline();
    this.draw();
  }

  private draw() {
    const { outline } = this;
    if (!outline) return;
    showIfChanged(byId("built-in"), outline.parts.map(partView));
    showIfChanged(byId("assigned"), outline.assigned.map(row));
    byId("assignments").hidden = outline.assigned.length === 0;
    const units = [...unitsIn(outline.parts), ...outline.assigned.filter(isUnit)];
    showWayOn(outline, units);
    byId("course-progress").textContent = summary(units);
  }
}

function showWayOn(outline: Outline, units: Unit[]) {
  const resumed = stepToResume(outline, units);
  const step = resumed ?? units.flatMap(stepsOf)[0];
  const link = byId<HTMLAnchorElement>("go-on");
  link.hidden = !step;
  if (!step) return;
  link.href = linkTo(step);
  const where = step.kind === "lab" ? `the lab ${step.title}` : step.title;
  link.textContent = `${resumed ? "Go on" : "Start"}: ${where}`;
}

/** Where the learner stopped; or if that is a lab that they have passed, what follows it. */
function stepToResume(outline: Outline, units: Unit[]): Step | undefined {
  const stop = lastStop();
  const unit = units.find(({ id }) => id === stop?.id);
  const step = unit && stepsOf(unit).find(({ kind }) => kind === stop?.kind);
  if (step?.kind === "lab" && unit?.lab && isDone(unit.lab))
    return stepAfter(outline, step) ?? step;
  return step;
}

function summary(units: Unit[]): string {
  const lessons = units.flatMap(({ lesson }) => lesson ?? []);
  const labs = units.flatMap(({ lab }) => lab ?? []);
  const read = lessons.filter(({ id }) => readingOf(id)?.isRead);
  const done = labs.filter(isDone);
  return `Lessons read: ${read.length} of ${lessons.length}. Labs passed: ${done.length} of ${labs.length}.`;
}

/** What is as it was stays in place, and so keeps the keyboard's focus. */
function showIfChanged(box: HTMLElement, views: HTMLElement[]) {
  const isSame = views.every((view, at) => view.isEqualNode(box.children[at]));
  if (!isSame || views.length !== box.children.length) box.replaceChildren(...views);
}

function partView({ heading, units }: Part): HTMLElement {
  const title = heading && make("h3", {}, heading);
  return make("div", {}, title, make("ol", { className: "cards" }, ...units.map(row)));
}

function row(unit: Unit | Error): HTMLElement {
  if (!isUnit(unit)) return make("li", { className: "wrong" }, unit.message);
  const { lesson, lab } = unit;
  return make("li", {}, lesson ? lessonCard(lesson) : "", lab ? labCard(lab) : "");
}

function lessonCard({ id, title }: Lesson): HTMLElement {
  const reading = readingOf(id);
  let state = make("span");
  if (reading?.isRead) state = make("span", { className: "state" }, "✓ Read");
  else if (reading) state = make("span", { className: "state unproven" }, "Begun");
  const parts = [make("strong", {}, title), state, make("span", { className: "about" }, "Lesson")];
  return make("a", { href: linkTo({ kind: "lesson", id }) }, ...parts);
}

function labCard(lab: Lab): HTMLElement {
  const { passed, words } = progress(lab);
  const parts = [
    make("b", {}, lab.name),
    make("span", { className: passed ? "state" : "state unproven" }, words),
    make("span", { className: "about" }, `Lab: ${lab.title}`),
    make("progress", { max: lab.tasks.length, value: passed, ariaHidden: "true" }),
  ];
  return make("a", { href: linkTo({ kind: "lab", id: lab.id }) }, ...parts);
}

function isDone(lab: Lab): boolean {
  return progress(lab).passed === lab.tasks.length;
}

/** How many tasks the best of the answers is known to pass, as those answers now stand. */
function progress(lab: Lab): { passed: number; words: string } {
  const total = lab.tasks.length;
  const scores: { passed: number; language: string }[] = [];
  let isBegun = false;
  let isOutdated = false;
  for (const [name, { starter }] of Object.entries(lab.versions)) {
    const suffix = name as Suffix;
    const source = recall(`answer:${lab.id}:${suffix}`, starter);
    const check = checkOf(lab, suffix, source);
    if (check) {
      scores.push({ passed: total - check.result.failed.length, language: LANGUAGES[suffix].name });
    }
    if (source !== starter) isBegun = true;
    if (source !== starter && checksOf(lab, suffix).length) isOutdated = true;
  }

  const [best] = scores.sort((one, other) => other.passed - one.passed);
  if (best) {
    const score = best.passed === total ? "✓ Done" : `${best.passed} of ${total}`;
    return { passed: best.passed, words: `${score} in ${best.language}` };
  }
  if (isOutdated) return { passed: 0, words: "Changed since its check" };
  const failed = uncreditedFailures(lab);
  if (failed) {
    return { passed: 0, words: `${total - failed.length} of ${total} at an earlier check` };
  }
  return { passed: 0, words: isBegun ? "Begun" : "" };
}
