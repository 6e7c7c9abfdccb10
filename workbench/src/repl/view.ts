// The open sheet: its title, its cells and the prompt under them. Every change is saved at once.

import { button, byId, download, target } from "../dom";
import type { Suffix } from "../editor";
import type { Inspector } from "../inspector";
import type { Lost, Python } from "../python";
import { makeSheet, type Page, type Sheet, withoutOutput } from "../sheet/sheet";
import { Cells } from "./cells";
import { CodeCell } from "./code-cell";
import { SheetFiles } from "./files";
import { bindSameNames, bindsFor, openingCode, opensPage, readersOfClick, usesPage } from "./pages";
import { Prompt } from "./prompt";
import { Runner } from "./runner";

export type Try = { title: string } & Record<Suffix, string>;
export type CellHandle = CodeCell;

export const UNTITLED = "Untitled";
const MIN_COLUMNS = 40;
const MARGIN_PIXELS = 40; // A cell's padding, and a scroll bar.

export class SheetView {
  onChange = (_sheet: Sheet) => {};
  /** The user has opened a page that needs a sheet of its own, and here is that sheet. */
  onBranch = (_sheet: Sheet) => {};

  private sheet = makeSheet(); // Its id and its page. The other parts are read from the screen.
  private files = this.filesOf(this.sheet);
  private title = byId<HTMLInputElement>("sheet-title");
  private prompt: Prompt;
  private cells: Cells;
  private runner: Runner;
  private bindings = new WeakMap<CodeCell, string>(); // The cells that we wrote to bind `it`.

  constructor(
    private python: Python,
    private inspector: Inspector,
    private tries: Try[],
  ) {
    this.prompt = new Prompt(python, {
      sign: byId("prompt"),
      input: byId("input"),
      run: byId("run"),
      languages: byId("language"),
    });
    this.cells = new Cells(python, () => this.prompt.suffix);
    this.runner = new Runner(python, inspector, () => this.columns());
    this.prompt.onSubmit = (code) => this.enter(code);
    this.prompt.onTyping = () => this.changed();
    this.prompt.onInterrupt = () => this.stop();
    this.prompt.onLanguage = () => {
      this.tellLanguage();
      this.changed();
    };
    this.cells.onChange = () => this.changed();
    this.cells.onRun = (cell) => this.run(cell);
    this.cells.onLeave = () => this.prompt.focus();
    this.title.oninput = () => this.changed();
    byId("run-all").onclick = () => this.runAll();
    byId("transcript").onclick = (event) => {
      const { csv, show } = target(event, "button")?.dataset ?? {};
      if (csv) download("table.csv", csv);
      if (show) inspector.showResult(Number(show));
    };
    python.onLost = (lost) => this.recover(lost);
  }

  currentSheet(): Sheet {
    const cells = this.cells.all.map((view) => view.cell);
    return {
      id: this.sheet.id,
      title: this.title.value.trim() || UNTITLED,
      page: this.files.attach(this.sheet.page, cells),
      cells,
      draft: this.prompt.draft,
      language: this.prompt.suffix,
    };
  }

  /** Show a sheet in place of the open one, with fresh variables. None of its code is run. */
  show(sheet: Sheet) {
    this.sheet = sheet;
    this.files = this.filesOf(sheet);
    this.title.value = sheet.title;
    this.cells.show(sheet.cells);
    this.prompt.show(sheet.draft, sheet.language);
    this.tellLanguage();
    this.runner.startAfresh(sheet.page);
    byId("tries").replaceChildren(
      ...this.tries.map((each) => button(each.title, () => this.attempt(each))),
    );
    this.showParts();
    const hasCode = this.cells.code.length > 0;
    say(hasCode ? "This sheet has not been run since it was opened. Press Run all." : "", "unrun");
  }

  /** Whether the results on show are those of the cells as they stand, run from the top. */
  get isInOrder(): boolean {
    return this.runner.hasFollowed(this.cells.code);
  }

  rename(title: string) {
    this.title.value = title;
    this.changed();
  }

  speak(suffix: Suffix) {
    this.prompt.show(this.prompt.draft, suffix);
    this.tellLanguage();
  }

  /** Add a cell in the prompt's language, or rewrite one, and run it. Gives it once it has run. */
  async write(code: string, replacing?: CellHandle): Promise<CellHandle> {
    const { suffix } = this.prompt;
    let cell = replacing;
    if (cell?.element.isConnected) cell.rewrite(code, suffix);
    else cell = this.cells.add(this.cells.newCode(code, suffix));
    await this.run(cell);
    return cell;
  }

  /** Interrupt the code that is running, and leave unrun what is waiting. */
  stop() {
    const busy = this.cells.code.filter(({ isBusy }) => isBusy);
    if (busy.length > 1) say("Stopped. The cells that were waiting have not been run.");
    this.runner.callOff();
    this.python.interrupt();
  }

  /** The user has opened another page. The cells so far must still get the page that they had. */
  changePage(page: Page) {
    const earlier = this.cells.code.filter((cell) => !cell.isBusy);
    const isPageNeeded = !("url" in this.sheet.page) || earlier.some(({ code }) => usesPage(code));
    if (!isPageNeeded) {
      this.sheet = { ...this.sheet, page };
      if ("name" in page && this.title.value === UNTITLED) this.title.value = page.name;
      this.changed();
    } else if ("url" in page) {
      const { suffix } = this.prompt;
      const cell = this.cells.newCode(openingCode(page.url, suffix), suffix);
      const firstWaiting = this.cells.code.find(({ isBusy }) => isBusy);
      this.run(this.cells.add(cell, firstWaiting));
    } else {
      const sheet = withoutOutput(this.currentSheet());
      const cells = sheet.cells.filter((cell) => !opensPage(cell));
      const withFiles = this.files.attach(page, cells);
      this.onBranch(makeSheet({ ...sheet, title: page.name, page: withFiles, cells }));
    }
  }

  private filesOf(sheet: Sheet): SheetFiles {
    return new SheetFiles(sheet, () => this.inspector.openedFiles);
  }

  private enter(code: string): Promise<CellHandle> {
    this.prompt.addToHistory(code);
    this.cells.tidy();
    return this.write(code);
  }

  private async attempt(each: Try) {
    const { entry } = await this.enter(each[this.prompt.suffix]);
    entry.querySelector<HTMLElement>("input[type=range]")?.focus({ preventScroll: true });
  }

  private async run(cell: CodeCell) {
    if (!byId("sheet-note").matches(".unrun, .lost")) say("");
    cell.onOutput = (part) => this.cells.follow(cell, part);
    this.cells.follow(cell);
    byId("repl").scrollIntoView({ block: "nearest" }); // On a small screen, it may be out of sight.
    await this.runner.run(cell, () => this.bindingFor(cell));
    if (this.cells.code.every(({ hasRun }) => hasRun)) say("");
  }

  /** A cell that gives an error does not stop the rest, since it may be there to show the error. */
  private async runAll() {
    const cells = this.cells.code;
    say("");
    this.runner.startAfresh(this.currentSheet().page);
    const { signal } = this.runner;
    for (const cell of cells) {
      cell.growOld();
      cell.onOutput = () => {}; // The reader keeps their place.
    }
    await Promise.all(cells.map((cell) => this.runner.run(cell)));
    if (signal.aborted) return;
    const errors = cells.filter((cell) => cell.hasError).length;
    if (errors) say(`Every cell was run, and ${errors} of ${cells.length} gave an error.`);
  }

  /** If a cell uses what a click has bound, put code that binds the same above it, and give that. */
  private async bindingFor(cell: CodeCell): Promise<CodeCell | null> {
    const sheet = this.cells.code.map(({ code }) => code);
    const readers = readersOfClick(cell.code, sheet);
    if (!readers) return null;
    const code = await this.inspector.bindingCode(cell.language, readers);
    if (!cell.element.isConnected) return null;
    if (!code) return this.earlierBindingFor(cell, readers);
    let binding = this.ourBindingAbove(cell);
    if (binding && bindSameNames(binding.code, code)) binding.rewrite(code, cell.language);
    else binding = this.cells.add(this.cells.newCode(code, cell.language), cell);
    this.bindings.set(binding, code);
    return binding;
  }

  /**
   * With no new click, the binding in force may still be other than the nearest one above a cell.
   * A cell that is run again then gets the one above it, and a new cell a copy of the one in force.
   */
  private earlierBindingFor(cell: CodeCell, readers: string): CodeCell | null {
    const cells = this.cells.code;
    const above = cells.slice(0, cells.indexOf(cell));
    const nearest = above.findLast(({ code }) => bindsFor(code, readers));
    const inForce = this.runner.lastRun((code) => bindsFor(code, readers));
    if (!inForce || inForce === nearest || bindsFor(cell.code, readers)) return null;
    if (cell.hasRun) return nearest && this.isOurBinding(nearest) ? nearest : null;
    if (!this.isOurBinding(inForce)) return null;
    const copy = this.cells.add(this.cells.newCode(inForce.code, inForce.language), cell);
    this.bindings.set(copy, copy.code);
    return copy;
  }

  private isOurBinding(cell: CodeCell): boolean {
    return this.bindings.get(cell) === cell.code;
  }

  /** The cell just above, if we wrote it and the user has not changed it. */
  private ourBindingAbove(cell: CodeCell): CodeCell | undefined {
    const above = this.cells.neighbour(cell, -1);
    if (above instanceof CodeCell && this.isOurBinding(above)) return above;
    return undefined;
  }

  private recover(lost: Lost) {
    this.runner.callOff();
    for (const cell of this.cells.code) cell.growOld();
    const names = this.runner.variables.splice(0).join(", ");
    const words = [
      lost.why === "crashed"
        ? "Python crashed, and has been started again."
        : "That would not stop when asked, so Python has been started again.",
      names ? `These variables are lost: ${names}.` : "Your code had set no variable.",
      "Any file that code saved is gone, and the page is opened afresh as doc.",
      "Change or delete the cell at fault, and Run all brings the variables back.",
    ];
    say(words.join(" "), "lost");
    this.inspector.restore();
  }

  private tellLanguage() {
    this.inspector.suffix = this.prompt.suffix;
    this.inspector.describe();
  }

  private changed() {
    this.showParts();
    this.onChange(this.currentSheet());
  }

  private showParts() {
    byId("welcome").hidden = byId("cells").hasChildNodes();
    byId<HTMLButtonElement>("run-all").disabled = this.cells.code.length === 0;
  }

  private columns(): number {
    const pixels = byId("transcript").clientWidth - MARGIN_PIXELS;
    return Math.max(MIN_COLUMNS, Math.floor(pixels / this.prompt.characterWidth));
  }
}

/**
 * A line about the whole sheet, above the prompt. With no words, take it away. One that is about
 * `unrun` cells or `lost` variables lasts until every cell has run, and any other until the next run.
 */
function say(words: string, className: "unrun" | "lost" | "" = "") {
  Object.assign(byId("sheet-note"), { textContent: words, className });
}
