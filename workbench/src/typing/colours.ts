// The colours of Scheme and Hy. They come from the tokens that indentation and matching use, so
// all three agree on where a string or a comment ends.

import { StreamLanguage, type StringStream } from "@codemirror/language";
import type { Lisp } from "./indentation";
import { type Token, tokenAt } from "./tokens";

type State = {
  unclosed: string; // The earlier lines of a string or a comment that goes on in this one.
  isAtHead: boolean; // The next word is the first in its parentheses.
};

const KEYWORDS: Record<Lisp, RegExp> = {
  scm: /^(define(-.+)?|(case-|named-)?lambda|λ|(fluid-)?let(rec)?\*?(-values|-syntax)?|if|cond|case|else|when|unless|and|or|begin|do|set!|(quasi)?quote|delay|syntax-rules|parameterize|guard|receive|match|import|check-(expect|within))$/,
  hy: /^(def(n|macro|class|reader)|fn|let|set[vx]|if|cond|when|and|or|not|do|[dgls]?for|while|break|continue|return|yield|with|match|try|except\*?|else|finally|raise|assert|del|global|nonlocal|(quasi)?quote|import|require|check-(expect|within))$/,
};
/** Truth values, characters and keyword arguments. */
const CONSTANTS: Record<Lisp, RegExp> = {
  scm: /^#(t|f|true|false|[\\:].+)$/,
  hy: /^(True|False|None|:.+)$/,
};
const DECIMAL = /^[+-]?(\d+\/\d+|(\d[\d_]*\.?\d*|\.\d+)(e[+-]?\d+)?)$/i;
/** Numbers in base 2, 8 or 16. */
const OTHER_BASES: Record<Lisp, RegExp> = {
  scm: /^#(b[01]+|o[0-7]+|x[\da-f]+)$/i,
  hy: /^0(b[01]+|o[0-7]+|x[\da-f]+)$/i,
};

export function lispLanguage(lisp: Lisp): StreamLanguage<State> {
  return StreamLanguage.define<State>({
    startState: () => ({ unclosed: "", isAtHead: false }),
    token: (line, state) => readToken(line, state, lisp),
    languageData: { commentTokens: { line: ";;" } },
  });
}

/** Move past the line's next token, and give the name of its colour. */
function readToken(line: StringStream, state: State, lisp: Lisp): string | null {
  if (!state.unclosed && line.eatSpace()) return null;
  // A token from an earlier line is read again from its start, but only its new part is passed.
  const token = tokenAt(state.unclosed + line.string.slice(line.pos), 0, lisp);
  const colour = colourOf(token, state.isAtHead, lisp);
  line.pos += token.text.length - state.unclosed.length;
  state.unclosed = token.kind === "unclosed" ? `${token.text}\n` : "";
  state.isAtHead = token.text === "(" || (lisp === "scm" && token.text === "[");
  return colour;
}

function colourOf({ kind, text }: Token, isAtHead: boolean, lisp: Lisp): string | null {
  if (kind === "unclosed") return text.startsWith("#|") ? "comment" : "string";
  if (kind === "string" || kind === "comment") return kind;
  if (kind !== "word") return null;
  if (isAtHead && KEYWORDS[lisp].test(text)) return "keyword";
  if (CONSTANTS[lisp].test(text)) return "atom";
  return DECIMAL.test(text) || OTHER_BASES[lisp].test(text) ? "number" : null;
}
