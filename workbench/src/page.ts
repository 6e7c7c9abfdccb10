// The page as it renders, in a frame that runs no script and loads nothing.

import marks from "../style/page.css?inline";
import { byId, markOnly, onDrop, target, toDom, type View } from "./dom";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

export class PagePane {
  private frame: Promise<Document>;

  constructor(onSelect: (number: number) => void, onFile: (file: File) => void) {
    const frame = byId<HTMLIFrameElement>("page");
    frame.srcdoc = `<!DOCTYPE html><meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
    this.frame = new Promise((resolve) => {
      frame.onload = () => {
        const page = frame.contentDocument as Document;
        if (page.URL !== "about:srcdoc") return;
        page.onclick = (event) => {
          event.preventDefault();
          const element = target(event, "[data-n]");
          if (element) onSelect(Number(element.dataset.n));
        };
        onDrop(page, onFile);
        resolve(page);
      };
    });
  }

  async show(view: View) {
    const page = await this.frame;
    page.documentElement.replaceWith(toDom(view, page));
    page.documentElement.append(toDom(["style", marks], page));
    page.defaultView?.scrollTo(0, 0);
  }

  /** Mark these nodes, and scroll to the first. */
  async mark(kind: "selected" | "match", numbers: number[]) {
    const page = await this.frame;
    const wanted = new Set(numbers.map(String));
    const all = [...page.querySelectorAll<HTMLElement>("[data-n]")];
    const found = all.filter((element) => wanted.has(element.dataset.n ?? ""));
    markOnly(page, `shtml-${kind}`, found);
    const box = found.map((element) => element.getBoundingClientRect()).find((box) => box.height);
    const view = page.defaultView as Window;
    if (box && (box.bottom < 0 || box.top > view.innerHeight)) view.scrollBy(0, box.top - 40);
    if (box && (box.right < 0 || box.left > view.innerWidth)) view.scrollBy(box.left - 40, 0);
  }
}
