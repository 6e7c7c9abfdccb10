// A cell of a lesson: code that can be changed and run, with its buttons always in sight.

import { button, make } from "../dom";
import type { Python } from "../python";
import { CodeCell } from "../repl/code-cell";
import type { Code } from "../sheet/sheet";

export class LessonCell extends CodeCell {
  /** Its result is not shown until the reader runs it, since they are to predict it. */
  isPrediction = false;

  private buttons = make("div", { className: "buttons" });

  constructor(given: Code, python: Python) {
    super(given, python);
    const run = button("Run", () => this.onRun());
    run.className = "run";
    run.title = "Ctrl-Enter";
    this.buttons.append(run);
    this.element.append(this.buttons);
    this.entry.tabIndex = 0; // Wide code and pictures keep their lines, and it scrolls them.
    this.element.onkeydown = (event) => this.press(event);
    this.entry.querySelector(".output")?.classList.add("recorded");
  }

  addButton(label: string, act: () => void): HTMLButtonElement {
    return this.buttons.appendChild(button(label, act));
  }

  /** A definition gives no result, so the cell itself shows that it has been run. */
  showState() {
    this.element.classList.toggle("ran", this.isUpToDate && !this.hasError);
  }

  override endOutput() {
    super.endOutput();
    this.showState();
  }

  override growOld() {
    super.growOld();
    this.showState();
  }

  private press(event: KeyboardEvent) {
    const isOnCell = event.target === this.element || event.target === this.entry;
    if (!isOnCell || event.key !== "Enter") return;
    event.preventDefault();
    if (event.ctrlKey || event.metaKey) this.onRun();
    else this.edit();
  }
}
