// The page and its tree side by side, with what is selected and what is highlighted.
//
// Python knows what `doc` and `it` are. After anything that may change them, it is asked again.

import { Columns, type Part, type Table } from "./columns";
import {
  base64,
  byId,
  bytesOf,
  clearNotice,
  clearViewNotices,
  download,
  make,
  markOnly,
  notice,
  reveal,
  target,
  toDom,
  type View,
} from "./dom";
import type { Suffix } from "./editor";
import { PagePane } from "./page";
import { PagePicker } from "./picker";
import { Lost, latest, type Python } from "./python";
import type { HeldFile, Page } from "./sheet/sheet";
import { TreePane } from "./tree";
import { keepPanes, waitingPanes } from "./waiting-panes";

/** `key` is the same for equal trees. `url` is set if the tree is a practice page, unchanged. */
export type Panes = { name: string; key: string; url: string | null; page: View; tree: View };

/** What `it` is. It has no `number` if it is not in the tree on show. */
type Selection = {
  value: string;
  number: number | null;
  selector: string | null;
  path: string | null;
  parts: Part[];
};

/** The highlighted nodes, where they come from, and what is said of them. */
type Highlights = { from: "selector" | "result" | "table"; numbers: number[]; words: string };

type Event = {
  panes?: Panes;
  marks?: number[];
  rebound?: true;
  file?: { name: string; data: string };
};

const MAX_FILE_BYTES = 5e6; // html5lib would take minutes over more.
const CODE_WIDTH = 60; // In characters. A longer call of `records` gets a line for each column.

export class Inspector {
  /** Where `doc` was last opened from, and so where it is found again after a restart. */
  source: Page;
  suffix: Suffix = "py";
  /** Called when the user has opened a page. */
  onPage = (_page: Page) => {};
  readonly columns = new Columns(
    (picks) => this.python.call<Table>(["table", picks, this.key, this.suffix, CODE_WIDTH]),
    (numbers) => this.showRows(numbers),
  );

  private page = new PagePane((number, isChosen) => this.select(number, isChosen));
  private tree = new TreePane((number, isChosen) => this.select(number, isChosen));
  private picker: PagePicker;
  private selector = byId<HTMLInputElement>("selector");
  private files = new Map<string, string>(); // Those that Python has been given, in base64.
  private names = new Map<string, string>(); // Of the pages that were opened, by their keys.
  private docName?: string;
  private key = "";
  private hasPython = false; // Until a page is opened, there is nothing to ask.
  private selected: number | null = null;
  private clicks = 0;
  private highlights: Highlights = { from: "selector", numbers: [], words: "" };

  constructor(
    private python: Python,
    urls: string[],
  ) {
    this.source = { url: urls[0] };
    this.picker = new PagePicker(
      urls,
      (page) => this.choose(page),
      (file) => this.openFile(file),
    );
    python.onEvent = (event: Event) => this.hear(event);
    this.selector.oninput = () => this.showMatches();
    this.selector.onfocus = () => this.selector.value && this.showMatches();
    byId("back-to-doc").onclick = () => this.showResult(null);
    byId("tree-form").onchange = () => this.draw();
    byId("drawing").onclick = (event) => {
      const node = target(event, "[data-n]");
      if (node) this.select(Number(node.dataset.n), true);
    };
    byId("offers").onclick = (event) => {
      const offer = target(event, "button");
      if (!offer || this.selected === null) return;
      this.columns.add({ number: this.selected, part: (offer.dataset.part as Part) ?? null });
      byId("page-view").focus({ preventScroll: true }); // The next column is chosen there.
    };
    byId("explore").addEventListener("click", (event) => {
      const result = target(event, "button[data-rows]")?.dataset.rows;
      if (result) this.downloadList(Number(result));
    });
  }

  /** The user's files that Python has been given. */
  get openedFiles(): HeldFile[] {
    return Array.from(this.files, ([name, data]) => ({ name, data }));
  }

  /** Make a page `doc`. Gives whether it could be read. */
  open(page: Page): Promise<boolean> {
    if (this.python.state === "loading") this.showAhead(page);
    if ("markup" in page) this.picker.offerMarkup(page.markup);
    this.hasPython = true;
    this.columns.finish();
    return this.attempt(async () => {
      const panes = await this.python.call<Panes>(["open", page]);
      this.source = page;
      for (const { name, data } of page.files ?? []) this.files.set(name, data);
      if ("data" in page) this.files.set(page.name, page.data);
      this.names.set(panes.key, "url" in page ? page.url : page.name);
      this.show(panes);
      keepPanes(page, panes);
    });
  }

  /** Open a file of the user's as the page. */
  async openFile(file: File) {
    await this.attempt(async () => {
      if (file.size > MAX_FILE_BYTES) throw new Error(`${file.name} is over the limit of 5 MB.`);
      await this.choose({ name: file.name, data: await base64(file) });
    });
  }

  /** Give Python a file, for `load` or `use`. */
  keep(name: string, data: string) {
    this.files.set(name, data);
    this.attempt(() => this.python.call(["keep_file", name, data]));
  }

  /** Give a new Python the files and the page that the last one had. */
  restore() {
    for (const [name, data] of this.files) this.keep(name, data);
    this.showSelection(null);
    this.open(this.source);
  }

  /**
   * Code that binds `it`, `here` and `shown` as clicks have, or only those that `source` uses.
   * A binding is given once, and null means that there is none to give.
   */
  async bindingCode(suffix: Suffix, source?: string): Promise<string | null> {
    return this.python.call<string | null>(["binding_code", suffix, source]).catch(() => null);
  }

  /** Put a result in the panes, or with none `doc`. */
  async showResult(number: number | null) {
    await this.attempt(async () => this.show(await this.python.call<Panes>(["show", number])));
  }

  show(panes: Panes) {
    clearNotice("page");
    byId("showing").hidden = panes.name === "doc";
    if (panes.name === "doc") this.docName = this.names.get(panes.key) ?? panes.url ?? undefined;
    this.picker.name(this.docName);
    if (panes.key !== this.key) {
      this.key = panes.key;
      this.page.show(panes.page);
      this.tree.show(panes.tree);
      this.columns.finish();
      this.selected = null;
      this.highlight({ from: "selector", numbers: [], words: "" });
    }
    this.showMatches();
    this.describe();
  }

  /** Show what `it` is now, in the current language. */
  describe = latest(async () => {
    if (!this.hasPython) return;
    await this.attempt(async () => {
      const clicks = this.clicks;
      const selection = await this.python.call<Selection | null>(["selected", this.suffix]);
      if (clicks === this.clicks) this.showSelection(selection);
    });
  });

  /** Show what we can of a page that Python has not read yet. */
  private showAhead(page: Page) {
    const name = "url" in page ? page.url : page.name;
    if (name === this.docName && "url" in page) return;
    const panes = waitingPanes(page);
    this.names.set(panes.key, name);
    this.show(panes);
  }

  /** A page that cannot be read is not saved. While Python is loading, none is made to wait. */
  private async choose(page: Page) {
    clearViewNotices();
    const opening = this.open(page);
    if (this.python.state === "loading" || (await opening)) this.onPage(page);
    else this.picker.name(this.docName);
  }

  /** Follow what running code does. */
  private hear({ panes, marks, rebound, file }: Event) {
    if (panes) this.show(panes);
    if (rebound) this.describe();
    if (file) download(file.name, bytesOf(file.data));
    if (marks?.length) {
      this.highlight({ from: "result", numbers: marks, words: `${marks.length} in the result` });
    } else if (marks && this.highlights.from === "result") {
      this.showMatches();
    }
  }

  private select(number: number, isChosen: boolean) {
    this.clicks += 1;
    this.markSelected(number);
    byId("selection").ariaBusy = "true";
    this.attempt(() => this.python.call(["select", number, this.key]));
    this.describe();
    if (isChosen && this.columns.isOpen) this.columns.add({ number, part: null });
  }

  private markSelected(number: number | null) {
    if (number === this.selected) return;
    this.selected = number;
    const nodes = number === null ? [] : [number];
    const elements = nodes.map((node) => this.tree.elementAt(node));
    this.page.mark("selected", elements);
    this.page.reveal(elements);
    this.tree.mark("selected", nodes);
    this.tree.reveal(nodes);
    this.draw();
  }

  private showSelection(selection: Selection | null) {
    this.markSelected(selection?.number ?? null);
    byId("nothing-selected").hidden = selection !== null;
    byId("selection").hidden = selection === null;
    byId("selection").ariaBusy = "false";
    const none =
      selection?.number === null
        ? "none; it is not in this page"
        : "none; a selector finds only elements";
    byId("its-value").textContent = selection?.value ?? "";
    byId("its-selector").textContent = selection ? (selection.selector ?? none) : "";
    byId("its-path").textContent = selection ? (selection.path ?? "none") : "";
    const parts = selection?.parts ?? [];
    byId("all-like-this").hidden = parts.length === 0;
    byId("its-link").hidden = !parts.includes("link", 1);
    byId("its-image").hidden = !parts.includes("image", 1);
  }

  /** The count and the highlights change together, here alone. */
  private highlight(highlights: Highlights) {
    const { from, numbers, words } = highlights;
    const isNew = String(numbers) !== String(this.highlights.numbers);
    this.highlights = highlights;
    byId("count").textContent = numbers.length ? words : "";
    byId("why").replaceChildren(numbers.length ? "" : make("pre", {}, words));
    this.selector.classList.toggle("idle", from !== "selector");
    if (isNew) {
      this.page.mark("match", numbers);
      this.tree.mark("match", numbers);
    }
    if (isNew && from !== "table") {
      this.page.reveal(numbers);
      this.tree.reveal(numbers);
    }
    this.draw();
  }

  private showRows(numbers: number[]) {
    if (numbers.length === 0) return this.showMatches();
    const words = numbers.length === 1 ? "1 row" : `${numbers.length} rows`;
    this.highlight({ from: "table", numbers, words });
  }

  /** Highlight what the selector matches, in place of anything else. */
  private showMatches() {
    if (this.highlights.from !== "selector") {
      this.highlight({ from: "selector", numbers: [], words: "" });
    }
    this.find();
  }

  private find = latest(async () => {
    const selector = this.selector.value.trim();
    const key = this.key;
    let found = { numbers: [] as number[], words: "" };
    try {
      if (selector) found = await this.python.call(["find", selector]);
    } catch (error) {
      if (!(error instanceof Lost)) found.words = (error as Error).message;
    }
    const isCurrent = key === this.key && this.highlights.from === "selector";
    if (isCurrent) this.highlight({ from: "selector", ...found });
  });

  private draw = latest(async () => {
    const isDrawn = byId<HTMLInputElement>("as-picture").checked;
    const drawing = byId("drawing");
    byId("tree").hidden = isDrawn;
    drawing.hidden = !isDrawn;
    if (!isDrawn) return;
    await this.attempt(async () => {
      const selected = this.selected === null ? [] : [this.selected];
      const marked = [...selected, ...this.highlights.numbers];
      const picture = toDom(await this.python.call<View>(["draw", marked])) as Element;
      drawing.replaceChildren(picture);
      const box = (number?: number) => picture.querySelectorAll(`[data-n="${number}"]`);
      markOnly(picture, "selected", box(selected[0]));
      reveal(box(marked[0] ?? 0)[0], picture);
    });
  });

  private downloadList(result: number) {
    this.attempt(async () => {
      download("list.csv", await this.python.call<string>(["csv", result]));
      clearNotice("page");
    });
  }

  /** Gives whether a job worked. A restart is told of elsewhere, and any other failure here. */
  private async attempt(job: () => Promise<void>): Promise<boolean> {
    try {
      await job();
      return true;
    } catch (error) {
      if (!(error instanceof Lost)) notice((error as Error).message, "page");
      return false;
    }
  }
}
