// The tree as an s-expression that folds. Its keys are those of ARIA's tree pattern.

import { byId, markOnly, reveal, target, toDom, type View } from "./dom";
import type { OnSelect } from "./page";

const ITEM = "[role=treeitem]";
const UNFOLDED_FOR_MATCHES = 50;

export class TreePane {
  private pane = byId("tree");
  private nodes = new Map<number, HTMLElement>();

  constructor(private onSelect: OnSelect) {
    this.pane.onclick = (event) => {
      const node = target(event, "[data-n]");
      if (node && target(event, ".twist, .rest")) fold(node, node.ariaExpanded === "true");
      else if (node) onSelect(Number(node.dataset.n), true);
    };
    this.pane.onkeydown = (event) => {
      const item = target(event, ITEM);
      if (item && this.press(event.key, item)) event.preventDefault();
    };
  }

  show(view: View) {
    this.pane.replaceChildren(toDom(view));
    const all = [...this.pane.querySelectorAll<HTMLElement>("[data-n]")];
    this.nodes = new Map(all.map((node) => [Number(node.dataset.n), node]));
    all[0].tabIndex = 0;
    this.pane.scrollTo(0, 0);
  }

  /** The number of the element around a text, or of any other node itself. */
  elementAt(number: number): number {
    const node = this.nodes.get(number);
    const isText = node?.querySelector(":scope > .text, :scope > .row > .text");
    return isText ? Number(node?.parentElement?.closest<HTMLElement>(ITEM)?.dataset.n) : number;
  }

  /** Mark these nodes, and unfold the path to them. */
  mark(kind: "selected" | "match", numbers: number[]) {
    const found = numbers.flatMap((number) => this.nodes.get(number) ?? []);
    markOnly(this.pane, kind, found);
    for (const node of found.slice(0, UNFOLDED_FOR_MATCHES)) {
      for (let outer = parent(node); outer; outer = parent(outer)) fold(outer, false);
    }
    if (kind === "selected" && found[0]) this.makeCurrent(found[0].closest(ITEM) as HTMLElement);
  }

  /** Scroll to the first of these nodes. */
  reveal(numbers: number[]) {
    reveal(this.nodes.get(numbers[0])?.firstElementChild, this.pane);
  }

  private makeCurrent(item: HTMLElement) {
    const previous = this.pane.querySelector<HTMLElement>("[tabindex]");
    const hadFocus = this.pane.contains(document.activeElement);
    item.tabIndex = 0;
    item.ariaSelected = "true";
    if (hadFocus) item.focus({ preventScroll: true });
    if (previous !== item) previous?.removeAttribute("tabindex");
    if (previous !== item) previous?.removeAttribute("aria-selected");
  }

  /** Gives whether the key was handled. */
  private press(key: string, item: HTMLElement): boolean {
    const isOpen = item.ariaExpanded === "true";
    if (item.ariaExpanded && key === (isOpen ? "ArrowLeft" : "ArrowRight")) {
      fold(item, isOpen);
      return true;
    }
    const all = this.pane.querySelectorAll<HTMLElement>(`${ITEM}:not([aria-expanded=false] *)`);
    const index = [...all].indexOf(item);
    const moves: Record<string, HTMLElement | null | undefined> = {
      ArrowUp: all[index - 1],
      ArrowDown: all[index + 1],
      ArrowLeft: parent(item),
      ArrowRight: item.querySelector<HTMLElement>("[data-n]"),
      Home: all[0],
      End: all[all.length - 1],
      Enter: item,
      " ": item,
    };
    if (moves[key]) this.onSelect(Number(moves[key].dataset.n), key === "Enter" || key === " ");
    return key in moves;
  }
}

function parent(node: HTMLElement): HTMLElement | null {
  return node.parentElement?.closest(`${ITEM}[aria-expanded]`) ?? null;
}

function fold(item: HTMLElement, isFolded: boolean) {
  item.ariaExpanded = String(!isFolded);
}
