// A cell of code, with what it gave when it was last run.

import type { EditorView } from "@codemirror/view";
import { make } from "../dom";
import {
  editing,
  highlighted,
  LANGUAGES,
  type Mark,
  type Suffix,
  setText,
  underline,
} from "../editor";
import { addControls } from "../player";
import type { Python } from "../python";
import type { Code } from "../sheet/sheet";
import { CellView } from "./cell";
import { completing } from "./completion";
import { plainText } from "./output";

/** The output on show: the code that gave it, and whether today's variables come from that run. */
type Result = { code: string; text: string; isLive: boolean };

const PRINTED = ":scope > pre.printed";

export class CodeCell extends CellView {
  readonly entry = make("div", { className: "entry", ariaBusy: "false", ariaLive: "polite" });
  code: string;
  language: Suffix;
  onOutput = (_part: Element) => {};

  private typed = make("div", { className: "typed", ariaLive: "off" });
  private age = make("p", { className: "age" });
  private editor?: EditorView;
  private result: Result;
  private marks: Mark[] = [];
  private runsAwaited = 0;

  constructor(
    { code, language, output }: Code,
    private python: Python,
  ) {
    super();
    this.code = code;
    this.language = language;
    this.result = { code, text: output ?? "", isLive: false };
    this.element.append(this.entry);
    this.entry.append(this.typed);
    if (output) this.entry.append(make("div", { className: "output" }, make("pre", {}, output)));
    this.typed.onclick = (event) => this.editAt(event);
    this.showCode();
    this.showAge();
  }

  /** An output is saved only with the code that gave it. */
  get cell(): Code {
    const cell: Code = { kind: "code", language: this.language, code: this.code };
    if (this.result.text && this.result.code === this.code) cell.output = this.result.text;
    return cell;
  }

  get isBusy(): boolean {
    return this.runsAwaited > 0;
  }

  /** Whether it has been run since the variables were last fresh. */
  get hasRun(): boolean {
    return this.result.isLive;
  }

  /** Whether it has been run as it now stands. */
  get isUpToDate(): boolean {
    return this.hasRun && this.result.code === this.code;
  }

  get hasError(): boolean {
    return this.entry.querySelector("pre.wrong") !== null;
  }

  edit() {
    this.openEditor().focus();
  }

  /** Replace the code. In a cell that has been edited, Ctrl-Z brings the earlier code back. */
  rewrite(code: string, language: Suffix) {
    if (language !== this.language) {
      this.editor?.destroy();
      this.editor = undefined;
    }
    this.code = code;
    this.language = language;
    this.marks = [];
    if (this.editor) setText(this.editor, code);
    else this.showCode();
    this.showAge();
    this.onChange();
  }

  /** Be busy until a run has ended, or has been called off. */
  async busyUntil(run: Promise<void>) {
    this.runsAwaited += 1;
    this.entry.ariaBusy = "true";
    try {
      await run;
    } finally {
      this.runsAwaited -= 1;
      this.entry.ariaBusy = String(this.isBusy);
    }
  }

  beginOutput() {
    this.result = { code: this.code, text: "", isLive: true };
    while (this.typed.nextSibling) this.typed.nextSibling.remove();
    this.underline([]);
    this.showAge();
  }

  /** Printed lines that follow one another share an element, since a loop may print thousands. */
  addOutput(part: Element) {
    const printed = part.querySelector(PRINTED);
    const printedBefore = this.entry.lastElementChild?.querySelector(PRINTED);
    if (printed && printedBefore) {
      printedBefore.append(printed.textContent);
      this.onOutput(part);
      return;
    }
    this.entry.append(part);
    addControls(part);
    this.onOutput(part);
  }

  endOutput() {
    this.result.text = this.outputs().map(plainText).join("\n").trimEnd();
    this.showAge();
    this.onChange();
  }

  /** The variables that this cell set are gone. */
  growOld() {
    this.result.isLive = false;
    for (const stale of this.entry.querySelectorAll("[data-show], [data-rows]")) stale.remove();
    this.showAge();
  }

  /** Show where a run went wrong, unless the code has changed since. */
  underline(marks: Mark[]) {
    if (this.code !== this.result.code || !(marks.length || this.marks.length)) return;
    this.marks = marks;
    if (this.editor) underline(this.editor, marks);
    else this.showCode();
  }

  private outputs(): Element[] {
    return [...this.entry.children].filter((part) => part !== this.typed && part !== this.age);
  }

  private showAge() {
    const isEdited = this.result.code !== this.code;
    const isOld = (isEdited || !this.result.isLive) && this.outputs().length > 0;
    this.entry.classList.toggle("old", isOld);
    this.age.textContent = isEdited ? "old result: the code has changed" : "old result";
    if (isOld) this.typed.after(this.age);
    else this.age.remove();
  }

  private showCode() {
    const { name, prompt } = LANGUAGES[this.language];
    const text = highlighted(this.code, this.language);
    for (const mark of this.marks) underlineIn(text, mark);
    this.element.ariaLabel = `${name} cell`;
    this.typed.dataset.prompt = prompt;
    this.typed.replaceChildren(text);
  }

  /** A click edits, but a drag only selects. */
  private editAt({ clientX, clientY }: MouseEvent) {
    if (this.editor || getSelection()?.isCollapsed === false) return;
    const editor = this.openEditor();
    editor.dispatch({
      selection: { anchor: editor.posAtCoords({ x: clientX, y: clientY }, false) },
    });
    editor.focus();
  }

  private openEditor(): EditorView {
    if (this.editor) return this.editor;
    const extensions = [
      completing(this.python, this.language),
      editing(this.language, `${LANGUAGES[this.language].name} code`),
    ];
    this.editor = this.newEditor(this.code, extensions, (code) => {
      this.code = code;
      this.showAge();
    });
    this.typed.replaceChildren(this.editor.dom);
    underline(this.editor, this.marks);
    return this.editor;
  }
}

/** Underline a part of some highlighted code, as an editor would. */
function underlineIn(code: HTMLElement, { from, to, message }: Mark) {
  let start = 0;
  for (const token of code.childNodes) {
    const text = token.textContent ?? "";
    const first = Math.max(from - start, 0);
    const last = Math.min(to - start, text.length);
    if (token instanceof HTMLElement && first < last) {
      const fault = make(
        "span",
        { className: "cm-fault", title: message },
        text.slice(first, last),
      );
      token.replaceChildren(text.slice(0, first), fault, text.slice(last));
    }
    start += text.length;
  }
}
