// The prompt under a lesson, and what the reader has tried at it.

import { byId } from "../dom";
import type { Suffix } from "../editor";
import type { Python } from "../python";
import { Prompt } from "../repl/prompt";
import { newId } from "../sheet/sheet";
import type { LessonCell } from "./cell";
import { ownCell } from "./text";
import type { LessonWork } from "./work";

export class Trying {
  readonly prompt: Prompt;
  onRun = (_cell: LessonCell) => {};

  private work?: LessonWork;
  private fold = byId<HTMLDetailsElement>("tried-fold");
  private list = byId("tried");

  constructor(private python: Python) {
    const parts = {
      sign: byId("lesson-prompt"),
      input: byId("lesson-input"),
      run: byId("lesson-run"),
      languages: byId("lesson-language"),
    };
    this.prompt = new Prompt(python, parts, "Try something here");
    this.prompt.onSubmit = (code) => this.enter(code);
    this.prompt.onTyping = () => this.work?.set("draft", this.prompt.draft || undefined);
  }

  show(work: LessonWork, language: Suffix) {
    this.work = work;
    this.prompt.show(work.get("draft") ?? "", language);
    this.list.replaceChildren();
    this.fold.hidden = true;
    this.fold.open = false;
    for (const [name, code] of work.all("tried:")) this.add(work, name, code);
  }

  private enter(code: string) {
    if (!this.work) return;
    const name = `tried:${newId()}`;
    this.work.set(name, code);
    this.prompt.addToHistory(code);
    const cell = this.add(this.work, name, code);
    const follow = () => this.list.scrollTo({ top: cell.element.offsetTop });
    this.fold.open = true;
    cell.onOutput = follow;
    follow();
    this.onRun(cell);
  }

  private add(work: LessonWork, name: string, code: string): LessonCell {
    const cell = ownCell(
      { kind: "code", language: this.prompt.suffix, code },
      name,
      work,
      this.python,
    );
    cell.onRun = () => this.onRun(cell);
    this.list.append(cell.element);
    this.fold.hidden = false;
    return cell;
  }
}
