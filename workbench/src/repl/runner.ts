// Runs cells in Python, one at a time and in the order in which they were asked for.

import { clearNotice, make, toDom, type View } from "../dom";
import type { Mark } from "../editor";
import type { Python } from "../python";
import type { Page } from "../sheet/sheet";
import type { CodeCell } from "./code-cell";

type Event = { view?: View; mark?: Mark };

/** A cell, and the code that it had when it was run. */
type Run = { cell: CodeCell; code: string };

export class Runner {
  /** The user's variables, as of the last run. */
  variables: string[] = [];

  /** The cell that Python is running now. */
  running?: CodeCell;

  private queue = Promise.resolve();
  private stopping = new AbortController();
  private runs: Run[] = []; // Since the variables were fresh. A cell's runs in a row count as one.

  constructor(
    private python: Python,
    private pages: { open: (page: Page) => Promise<unknown> },
    private columns: () => number,
  ) {}

  /** It is aborted when the runs that are waiting now are called off. */
  get signal(): AbortSignal {
    return this.stopping.signal;
  }

  /** Run a cell in its turn. `preface` may then give another cell, to be run just before it. */
  run(cell: CodeCell, preface?: () => Promise<CodeCell | null>): Promise<void> {
    const { signal } = this;
    const isWanted = () => !signal.aborted && cell.element.isConnected;
    const turn = this.inTurn(async () => {
      const first = isWanted() ? await preface?.() : null;
      if (first && isWanted()) await first.busyUntil(this.execute(first));
      if (isWanted()) await this.execute(cell);
    });
    return cell.busyUntil(turn);
  }

  /** Stop whatever is running, forget every variable, and open a page as `doc`. */
  startAfresh(page: Page): Promise<void> {
    this.callOff();
    if (this.running) this.python.interrupt();
    return this.inTurn(async () => {
      this.variables = [];
      this.runs = [];
      // If this fails then Python has been lost, which is told of elsewhere, and so has no variables.
      const forgetting = this.python.call(["forget"]).catch(() => {});
      await Promise.all([forgetting, this.pages.open(page)]);
    });
  }

  /** Whether what has been run is just what a run of these cells from the top would begin with. */
  hasFollowed(cells: CodeCell[]): boolean {
    const written = cells.filter(({ code }) => code.trim());
    const runs = this.runs.filter(({ code }) => code.trim());
    return runs.every(({ cell, code }, index) => cell === written[index] && code === cell.code);
  }

  /** The cell that was run last, of those whose code then passed a test. */
  lastRun(test: (code: string) => boolean): CodeCell | undefined {
    return this.runs.findLast(({ code }) => test(code))?.cell;
  }

  /** Leave unrun the cells that are waiting. */
  callOff() {
    this.stopping.abort();
    this.stopping = new AbortController();
  }

  private inTurn(job: () => Promise<void>): Promise<void> {
    const turn = this.queue.then(job);
    this.queue = turn.catch(() => {});
    return turn;
  }

  private async execute(cell: CodeCell) {
    const onEvent = ({ view, mark }: Event) => {
      if (view) cell.addOutput(make("div", { className: "output" }, toDom(view)));
      if (mark) cell.underline([mark]);
    };
    clearNotice("unrun");
    if (this.runs.at(-1)?.cell === cell) this.runs.pop();
    this.runs.push({ cell, code: cell.code });
    this.running = cell;
    cell.beginOutput();
    try {
      const request = ["run", cell.code, cell.language, this.columns()];
      this.variables = await this.python.call(request, onEvent);
    } catch (error) {
      cell.addOutput(make("pre", { className: "wrong" }, (error as Error).message));
    }
    this.running = undefined;
    cell.endOutput();
  }
}
