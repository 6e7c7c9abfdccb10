// From Python's views to DOM, and the few other things that every part of the page does.

/** A tree in shtml's format, as JSON has it. */
export type View = string | View[];

const SVG = "http://www.w3.org/2000/svg";
const HTML = "http://www.w3.org/1999/xhtml";
const NEVER_MADE = /^(script|meta|link|base|i?frame|object|embed)$/i;

/** No markup is parsed, so a text can only ever be a text. */
export function toDom(view: View, owner = document, namespace = HTML): Node {
  if (typeof view === "string") return owner.createTextNode(view);
  const [name, ...items] = view as [string, ...View[]];
  const own = name === "svg" ? SVG : namespace;
  const element = owner.createElementNS(own, NEVER_MADE.test(name) ? "span" : name);
  for (const item of items) {
    if (typeof item !== "string" && item[0] === "@") {
      for (const [key, value] of item.slice(1) as string[][])
        element.setAttribute(key, value ?? "");
    } else {
      element.append(toDom(item, owner, name === "foreignObject" ? HTML : own));
    }
  }
  return element;
}

export function make<K extends keyof HTMLElementTagNameMap>(
  name: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = Object.assign(document.createElement(name), properties);
  element.append(...children);
  return element;
}

export function button(label: string, onclick: () => void): HTMLButtonElement {
  return make("button", { type: "button", onclick }, label);
}

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** The element that an event is about, if it is within one that fits the selector. */
export function target(event: Event, selector: string): HTMLElement | null {
  return (event.target as Element).closest?.(selector) ?? null;
}

/** Give a class to just these elements of a pane. */
export function markOnly(pane: ParentNode, name: string, elements: Iterable<Element>) {
  for (const element of pane.querySelectorAll(`.${name}`)) element.classList.remove(name);
  for (const element of elements) element.classList.add(name);
}

/** Scroll one box, and no other, until an element in it can be seen. */
export function reveal(element: Element | null | undefined, box: Element) {
  if (!element) return;
  const inner = element.getBoundingClientRect();
  const outer = box.getBoundingClientRect();
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    box.scrollTop += inner.top - outer.top - Math.max(0, outer.height - inner.height) / 2;
  }
  if (inner.left < outer.left || (inner.right > outer.right && inner.width < outer.width)) {
    box.scrollLeft += inner.left - outer.left - Math.max(0, outer.width - inner.width) / 2;
  }
}

export function download(name: string, content: BlobPart) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function base64(content: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Error("that cannot be read as a file"));
    reader.readAsDataURL(content);
  });
}

export function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

/** Call `take` with each file that is chosen in the input. */
export function onFile(input: HTMLInputElement, take: (file: File) => void) {
  input.onchange = () => {
    if (input.files?.[0]) take(input.files[0]);
    input.value = "";
  };
}

/** What a notice is about, and so what takes it away. */
type Cause =
  | "view" // Going to another view or sheet, as for the next three.
  | "page" // A page that opens.
  | "file" // The next file that is opened.
  | "unrun" // Running a cell.
  | "sheet storage" // A save that works, as for the next two.
  | "lesson storage"
  | "answer storage";

/** A message across the top of the page. It stays until its cause is cleared, or gives another. */
export function notice(message: string, cause: Cause = "view") {
  clearNotice(cause);
  const line = make("p", {}, message);
  line.dataset.cause = cause;
  byId("notice-text").append(line);
  byId("notice").hidden = false;
}

/** Take away the notice that has this cause, or with none, all of them. */
export function clearNotice(cause?: Cause) {
  const lines = byId("notice-text");
  for (const line of lines.querySelectorAll("p")) {
    if (!cause || line.dataset.cause === cause) line.remove();
  }
  byId("notice").hidden = !lines.hasChildNodes();
}

/** Take away the notices that are about the view or the sheet that is being left. */
export function clearViewNotices() {
  for (const cause of ["view", "page", "file", "unrun"] as const) clearNotice(cause);
}
