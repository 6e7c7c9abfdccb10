// Runs a lesson's cells, in a Python of their own, so that the open sheet keeps its variables.

import { byId, bytesOf, download, make, notice, target, type View } from "../dom";
import { pageFrame } from "../page";
import { Lost, type Python } from "../python";
import { Runner } from "../repl/runner";
import { DEFAULT_PAGE, type Page } from "../sheet/sheet";
import type { LessonCell } from "./cell";

type Panes = { name: string; page: View };
type Event = { panes?: Panes; file?: { name: string; data: string } };

export class LessonRunner {
  private runner: Runner;
  private page: Page = DEFAULT_PAGE;
  private cells: LessonCell[] = [];

  /** `columns` gives the width of a result, in characters. */
  constructor(
    private python: Python,
    columns: () => number,
  ) {
    this.runner = new Runner(python, { open: (page) => this.openPage(page) }, columns);
    python.onEvent = (event: Event) => this.hear(event);
    python.onLost = () => {
      this.begin(this.page, this.cells);
      say("Python has been started again. Run a cell, and those above it are run again too.");
    };
    byId("lesson").addEventListener("click", (event) => {
      const button = target(event, "button");
      if (button) this.press(button).catch((error) => notice(error.message));
    });
  }

  /** Take up a lesson's page and cells, with fresh variables. */
  begin(page: Page, cells: LessonCell[]) {
    this.page = page;
    this.cells = cells;
    for (const cell of cells) cell.growOld();
    say("");
    this.runner.startAfresh(page);
  }

  /** Run a cell. If a cell `above` it is unrun or has changed, first run from there down. */
  async run(cell: LessonCell, above: LessonCell[]) {
    const first = above.findIndex((each) => !each.isUpToDate && !each.isBusy);
    const earlier = first < 0 ? [] : above.slice(first);
    for (const each of earlier) {
      if (each.isPrediction && !each.hasRun) each.element.classList.add("withheld");
    }
    cell.element.classList.remove("withheld");
    say(this.python.state === "loading" ? "This will run as soon as Python has loaded." : "");
    const { signal } = this.runner;
    await Promise.all([...earlier, cell].map((each) => this.runner.run(each)));
    if (signal.aborted) return;
    const isSpoilt = above.some((each) => each.hasError && each.element.matches(".edited"));
    say(isSpoilt ? "A cell above, which you changed, gave an error. Look at that one first." : "");
  }

  /** Interrupt the code that is running, and leave unrun what is waiting. */
  stop() {
    this.runner.callOff();
    this.python.interrupt();
    say("");
  }

  private async openPage(page: Page) {
    try {
      const panes = await this.python.call<Panes>(["open", page]);
      if (page !== this.page || byId("lesson-page").hidden) return;
      byId("lesson-frame").replaceChildren(pageFrame(panes.page, "The lesson's page"));
    } catch (error) {
      if (!(error instanceof Lost)) notice((error as Error).message, "page");
    }
  }

  /** There are no panes here, so `browse` shows its page under the cell. */
  private hear({ panes, file }: Event) {
    if (file) download(file.name, bytesOf(file.data));
    if (panes?.name !== "shown") return;
    const frame = pageFrame(panes.page, "The tree as a page");
    this.runner.running?.addOutput(make("div", { className: "output" }, frame));
  }

  /** The buttons that come with a result. */
  private async press(button: HTMLElement) {
    const { csv, rows, show } = button.dataset;
    if (csv) download("table.csv", csv);
    if (rows) download("list.csv", await this.python.call<string>(["csv", Number(rows)]));
    if (show) {
      const panes = await this.python.call<Panes>(["show", Number(show)]);
      button.closest<HTMLElement>(".cell")?.focus({ preventScroll: true });
      button.replaceWith(pageFrame(panes.page, "The result as a page"));
    }
  }
}

/** A line above the prompt. With no words, take it away. */
function say(words: string) {
  byId("lesson-note").textContent = words;
}
