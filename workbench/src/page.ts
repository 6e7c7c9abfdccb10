// The page as it renders, in a frame that runs no script and loads nothing.
//
// WebKit delivers no event to a listener in such a frame. So the frame gets no events at all: it
// stands still under a layer of our own, which takes the clicks and keys and does the scrolling.

import marks from "../style/page.css?inline";
import { byId, make, markOnly, toDom, type View } from "./dom";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
const BLANK_PAGE = `<!DOCTYPE html><meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
const FAR = 1e8; // In pixels: past the end of any page.
const MARGIN = 40; // In pixels, before an element that has been scrolled to.
const LINE_HEIGHT = 16; // In pixels, for a wheel that counts in lines.

/** `isChosen` is true of a click or Enter, and false of a node that the arrow keys only pass. */
export type OnSelect = (number: number, isChosen: boolean) => void;

/** A frame that only shows a page. Nothing in it can be selected or followed. */
export function pageFrame(view: View, title: string): HTMLIFrameElement {
  const frame = make("iframe", { title, className: "page-frame" });
  frame.setAttribute("sandbox", "allow-same-origin");
  frame.srcdoc = BLANK_PAGE;
  frame.onload = () => {
    const page = frame.contentDocument;
    if (page?.URL !== "about:srcdoc") return;
    page.documentElement.replaceWith(toDom(view, page));
    page.body?.setAttribute("inert", "");
  };
  return frame;
}

export class PagePane {
  private frame = byId<HTMLIFrameElement>("page");
  private scroller = byId("page-view");
  private layer = byId("page-layer");
  private page: Promise<Document>;
  private leftmost = 0; // A page that is read from right to left scrolls to less than 0.
  private finger?: Touch;

  constructor(private onSelect: OnSelect) {
    this.frame.srcdoc = BLANK_PAGE;
    this.page = new Promise((resolve) => {
      this.frame.onload = () => {
        const page = this.frame.contentDocument;
        if (page?.URL === "about:srcdoc") resolve(page);
      };
    });
    this.layer.onclick = (event) => this.choose(this.elementUnder(event)?.closest("[data-n]"));
    this.scroller.onkeydown = (event) => this.press(event);
    this.scroller.onscroll = () => this.moveFrame();
    // The page may have grown since it was last measured, as its pictures were decoded.
    this.scroller.onpointerenter = this.scroller.onfocus = () => this.measure();
    new ResizeObserver(() => requestAnimationFrame(() => this.measure())).observe(this.frame);
    this.layer.addEventListener("wheel", (event) => this.turnWheel(event), { passive: false });
    this.layer.addEventListener("touchstart", (event) => this.touch(event), { passive: true });
    this.layer.addEventListener("touchmove", (event) => this.drag(event), { passive: false });
  }

  async show(view: View) {
    const page = await this.page;
    page.documentElement.replaceWith(toDom(view, page));
    page.documentElement.append(toDom(["style", marks], page));
    this.scrollFrame(0, 0);
    this.measure();
  }

  /** Mark these nodes, and no others. */
  async mark(kind: "selected" | "match", numbers: number[]) {
    const page = await this.page;
    markOnly(page, `shtml-${kind}`, numbered(page, numbers));
  }

  /** Scroll until the first of these nodes that has a size can be seen. */
  async reveal(numbers: number[]) {
    const page = await this.page;
    const element = numbered(page, numbers).find((each) => each.getBoundingClientRect().height);
    if (!element) return;
    for (const box of scrollingBoxes(element)) {
      box.scrollBy(wayInto(box.getBoundingClientRect(), element));
    }
    const { innerWidth, innerHeight } = this.window;
    this.window.scrollBy(wayInto(new DOMRect(0, 0, innerWidth, innerHeight), element));
    this.measure();
  }

  private get window(): Window {
    return this.frame.contentWindow as Window;
  }

  private elementUnder(point: { clientX: number; clientY: number }): Element | null {
    const { left, top } = this.frame.getBoundingClientRect();
    return this.window.document.elementFromPoint(point.clientX - left, point.clientY - top);
  }

  private choose(element: Element | null | undefined) {
    if (element) this.onSelect(numberOf(element), true);
  }

  /** Shift and an arrow go from value to value. The browser scrolls for the other keys. */
  private press(event: KeyboardEvent) {
    const page = this.window.document;
    const selected = page.querySelector(".shtml-selected");
    if (event.key === "Enter") this.choose(selected);
    if (!event.shiftKey || !["ArrowDown", "ArrowUp"].includes(event.key)) return;
    event.preventDefault();
    const all = [...page.querySelectorAll("[data-n]")];
    if (event.key === "ArrowUp") all.reverse();
    const next = selected
      ? all.slice(all.indexOf(selected) + 1).find(showsValue)
      : all.find((each) => showsValue(each) && this.isInView(each));
    if (next) this.onSelect(numberOf(next), false);
  }

  private isInView(element: Element): boolean {
    const { top, bottom } = element.getBoundingClientRect();
    return bottom > 0 && top < this.window.innerHeight;
  }

  /** Let the layer scroll just as far as the page can, and put it where the page is. */
  private measure() {
    const { scrollX, scrollY } = this.window;
    this.scrollFrame(-FAR, 0);
    this.leftmost = this.window.scrollX;
    this.scrollFrame(FAR, FAR);
    this.layer.style.setProperty("--more-width", `${this.window.scrollX - this.leftmost}px`);
    this.layer.style.setProperty("--more-height", `${this.window.scrollY}px`);
    this.scrollFrame(scrollX, scrollY);
    this.scroller.scrollTo(scrollX - this.leftmost, scrollY);
  }

  private moveFrame() {
    this.scrollFrame(this.scroller.scrollLeft + this.leftmost, this.scroller.scrollTop);
  }

  private scrollFrame(left: number, top: number) {
    this.window.scrollTo({ left, top, behavior: "instant" });
  }

  private turnWheel(event: WheelEvent) {
    if (event.ctrlKey) return; // That zooms.
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_HEIGHT;
    const hasMoved = scrollAround(
      this.elementUnder(event),
      event.deltaX * unit,
      event.deltaY * unit,
    );
    if (hasMoved) event.preventDefault();
  }

  private touch(event: TouchEvent) {
    this.finger = event.touches[0];
  }

  private drag(event: TouchEvent) {
    const from = this.finger;
    const to = event.touches[0];
    this.finger = to;
    if (!from || event.touches.length > 1 || !event.cancelable) return;
    const left = from.clientX - to.clientX;
    const top = from.clientY - to.clientY;
    if (scrollAround(this.elementUnder(to), left, top)) event.preventDefault();
  }
}

function numberOf(element: Element): number {
  return Number(element.getAttribute("data-n"));
}

function numbered(page: Document, numbers: number[]): Element[] {
  const wanted = new Set(numbers);
  return [...page.querySelectorAll("[data-n]")].filter((each) => wanted.has(numberOf(each)));
}

/** Is this a picture, or has it a text of its own, that can be seen? */
function showsValue(element: Element): boolean {
  const isText = (node: Node) => node.nodeType === Node.TEXT_NODE && node.textContent?.trim();
  const hasValue = element.localName === "img" || [...element.childNodes].some(isText);
  return hasValue && element.getBoundingClientRect().height > 0;
}

/** The boxes around an element that scroll apart from the page, the innermost first. */
function scrollingBoxes(element: Element | null): Element[] {
  const boxes = [];
  for (let box = element; box?.parentElement; box = box.parentElement) {
    const { overflowX, overflowY } = getComputedStyle(box);
    if (/auto|scroll/.test(overflowX + overflowY)) boxes.push(box);
  }
  return boxes;
}

/** Scroll the nearest of those boxes that can go that way. Gives whether there was one. */
function scrollAround(element: Element | null, left: number, top: number): boolean {
  for (const box of scrollingBoxes(element)) {
    const { scrollLeft, scrollTop } = box;
    box.scrollBy({ left, top, behavior: "instant" });
    if (box.scrollLeft !== scrollLeft || box.scrollTop !== scrollTop) return true;
  }
  return false;
}

/** How far to scroll, so that some of an element is within a rectangle. */
function wayInto(outer: DOMRect, element: Element): ScrollToOptions {
  const inner = element.getBoundingClientRect();
  const isAboveOrBelow = inner.bottom <= outer.top || inner.top >= outer.bottom;
  const isAside = inner.right <= outer.left || inner.left >= outer.right;
  return {
    top: isAboveOrBelow ? inner.top - outer.top - MARGIN : 0,
    left: isAside ? inner.left - outer.left - MARGIN : 0,
    behavior: "instant",
  };
}
