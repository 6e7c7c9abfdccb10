// A cell of prose, as DOM. It is built from tokens, so no markup is parsed and nothing is loaded.

import MarkdownIt, { type Token } from "markdown-it";
import { make } from "../dom";
import { highlighted, LANGUAGES } from "../editor";
import { languageOfBlock } from "./one-language";
import { cellsOfSession, isSession } from "./sessions";

const FOLLOWABLE = /^(https?:|mailto:|#)/i;
// A sheet stands under the workbench's own two levels of heading.
const HEADINGS: Record<string, string> = { h1: "h3", h2: "h3", h3: "h4", h4: "h5", h5: "h6" };

const parser = new MarkdownIt({ html: false });

/** Raw HTML stays text, and a picture is replaced by its description. */
export function renderProse(text: string): Node {
  const fragment = document.createDocumentFragment();
  appendTokens(fragment, parser.parse(text, {}));
  return fragment;
}

/** A text in which only the backticks are Markdown. */
export function withCodeSpans(text: string): (Node | string)[] {
  const pieces = text.split(/`([^`]+)`/);
  return pieces.map((piece, at) => (at % 2 === 1 ? make("code", {}, piece) : piece));
}

/** Prose, cut at each `##` heading. The first piece is what comes before any, and has none. */
export function proseSections(text: string): { heading: string; text: string }[] {
  const lines = text.split("\n");
  const tokens = parser.parse(text, {});
  const sections = [];
  let heading = "";
  let start = 0;
  for (const [at, { type, tag, level, map }] of tokens.entries()) {
    if (type !== "heading_open" || tag !== "h2" || level > 0 || !map) continue;
    sections.push({ heading, text: lines.slice(start, map[0]).join("\n") });
    heading = tokens[at + 1].content;
    start = map[1];
  }
  return [...sections, { heading, text: lines.slice(start).join("\n") }];
}

function appendTokens(root: ParentNode, tokens: Token[]) {
  const open = [root];
  for (const token of tokens) {
    const parent = open[open.length - 1];
    if (token.hidden) continue; // The paragraphs of a tight list.
    if (token.nesting > 0) open.push(parent.appendChild(elementFor(token)));
    else if (token.nesting < 0) open.pop();
    else if (token.children) appendTokens(parent, token.children);
    else parent.append(leafFor(token));
  }
}

function elementFor(token: Token): HTMLElement {
  if (token.tag === "a") return linkTo(String(token.attrGet("href")));
  if (token.tag === "ol") return make("ol", { start: Number(token.attrGet("start") ?? 1) });
  if (token.tag === "table") return make("table", { tabIndex: 0 }); // A wide one scrolls.
  return document.createElement(HEADINGS[token.tag] ?? token.tag);
}

function linkTo(href: string): HTMLElement {
  if (!FOLLOWABLE.test(href)) return make("span");
  if (href.startsWith("#")) return make("a", { href });
  return make("a", { href, target: "_blank", rel: "noopener noreferrer" });
}

/** Code has its colours, and a session has each result under its input. */
function codeBlock({ info, content }: Token): HTMLElement {
  const language = languageOfBlock(info);
  if (!language) return make("pre", {}, content);
  if (!isSession(content, language)) return highlighted(content.trimEnd(), language);
  const session = make("div", { className: "session" });
  for (const { code, output } of cellsOfSession(content, language)) {
    const input = make("div", { className: "typed" }, highlighted(code, language));
    input.dataset.prompt = LANGUAGES[language].prompt;
    session.append(input, output ? make("pre", {}, output) : "");
  }
  return session;
}

function leafFor(token: Token): Node | string {
  switch (token.type) {
    case "code_inline":
      return make("code", {}, token.content);
    case "fence":
      return codeBlock(token);
    case "code_block":
      return make("pre", {}, token.content);
    case "softbreak":
      return "\n";
    case "hardbreak":
      return make("br");
    case "hr":
      return make("hr");
    default:
      return token.content;
  }
}
