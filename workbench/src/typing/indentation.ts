// How Scheme and Hy are indented. `Language.indentation` does this for the terminal's prompt, but
// here a key must be answered at once, even while Python is loading or busy.

import { countColumn } from "@codemirror/state";
import { type Token, tokenize } from "./tokens";

export type Lisp = "scm" | "hy";

/** A list that is still open, with the first token of each of its items so far. */
type List = { open: Token; items: Token[] };

const BODY_INDENT = 2;
const TAB_SIZE = 4; // As the editor shows a tab.

/** Forms that have a heading, such as a name or some bindings, and then a body. */
const HAS_BODY: Record<Lisp, RegExp> = {
  scm: /^(define.*|(named-)?lambda|(fluid-)?let(rec)?\*?(-values|-syntax)?|when|unless|case|do|syntax-(rules|case)|parameterize|guard|receive|match|(call-)?with-.*)$/,
  hy: /^(def(n|macro|class|reader)|fn|let|when|unless|for|while|with|match|except\*?)$/,
};

/** Scheme's forms that are all body. It lines up under any part that is on the first line. */
const IS_BODY = /^(begin|cond|case-lambda|delay)$/;

/** The column for the line after this text. Null in a string or a comment, whose spaces count. */
export function indentation(before: string, lisp: Lisp): number | null {
  const tokens = tokenize(before, lisp);
  if (tokens.at(-1)?.kind === "unclosed") return null;
  const list = innermostList(tokens);
  return list ? columnInList(before, list, lisp) : 0;
}

/** The text, with its lines from `first` to `last` indented afresh. They are counted from 1. */
export function reindented(code: string, lisp: Lisp, first = 1, last = Infinity): string {
  const lines = code.split("\n");
  for (let index = first - 1; index < Math.min(last, lines.length); index++) {
    const text = lines[index].replace(/^[ \t]+/, "");
    if (!text && first !== last) continue; // An empty line is indented only to type on it.
    const column = indentation(lines.slice(0, index).join("\n"), lisp);
    if (column !== null) lines[index] = " ".repeat(column) + text;
  }
  return lines.join("\n");
}

function innermostList(tokens: Token[]): List | undefined {
  const lists: List[] = [];
  let isAfterPrefix = false;
  for (const token of tokens) {
    if (token.kind === "comment") continue;
    if (token.kind === "close") lists.pop();
    else if (!isAfterPrefix) lists.at(-1)?.items.push(token);
    if (token.kind === "open") lists.push({ open: token, items: [] });
    isAfterPrefix = token.kind === "prefix";
  }
  return lists.at(-1);
}

function columnInList(code: string, list: List, lisp: Lisp): number {
  const { open, items } = list;
  const [head, argument] = items;
  if (!head) return columnOf(code, open.to);
  if (!isCall(list, lisp)) return columnOf(code, head.from);

  const bodyColumn = columnOf(code, open.from) + BODY_INDENT;
  const isLoopTest = lisp === "scm" && head.text === "do" && items.length === 2;
  let column = columnOf(code, head.from);
  if (HAS_BODY[lisp].test(head.text) && !isLoopTest) {
    column = bodyColumn;
  } else if (argument && !code.slice(head.to, argument.from).includes("\n")) {
    column = columnOf(code, argument.from);
  } else if (lisp === "hy" || IS_BODY.test(head.text)) {
    column = bodyColumn;
  }
  return lisp === "hy" && awaitsResult(list) ? column + BODY_INDENT : column;
}

/** Does it begin with a name? Bindings, most clauses and Hy's other brackets do not. */
function isCall({ open, items: [head] }: List, lisp: Lisp): boolean {
  const isParenthesis = open.text === "(" || (lisp === "scm" && open.text === "[");
  return isParenthesis && head.kind === "word" && !/^(#|[-+]?\.?\d)/.test(head.text);
}

/** Hy's clauses have no parentheses, so a result is set in from its test or its pattern. */
function awaitsResult({ items }: List): boolean {
  const [head, ...parts] = items;
  if (head.text === "cond") return parts.length % 2 === 1;
  if (head.text !== "match") return false;
  const clauses = parts.slice(1); // An option, such as `:if test`, is two parts as well.
  return clauses.length % 2 === 1;
}

function columnOf(code: string, offset: number): number {
  const before = code.slice(0, offset);
  return countColumn(before.slice(before.lastIndexOf("\n") + 1), TAB_SIZE);
}
