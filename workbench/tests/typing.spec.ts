// The editor's pure functions. These tests open no page.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { classHighlighter, highlightTree } from "@lezer/highlight";
import { expect, test } from "@playwright/test";
import type { Suffix } from "../src/editor";
import { lispLanguage } from "../src/typing/colours";
import { indentation, type Lisp, reindented } from "../src/typing/indentation";
import { bracketsAt, tokenize } from "../src/typing/tokens";
import { isWhole } from "../src/typing/whole";

const COURSE = join(import.meta.dirname, "..", "..", "shtml", "course");

test("the labs' solutions, with their indentation taken away, get it back", () => {
  const labs = readdirSync(COURSE).filter((name) => existsSync(join(COURSE, name, "lab.py")));
  expect(labs).toContain("pairs");
  for (const lab of labs) {
    for (const lisp of ["scm", "hy"] as const) {
      const code = readFileSync(join(COURSE, lab, `solution.${lisp}`), "utf8");
      const strings = tokenize(code, lisp).filter(({ kind }) => kind === "string");
      const flat = code.replace(/^ +/gm, (margin, at) =>
        strings.some(({ from, to }) => from < at && at < to) ? margin : "",
      );
      expect.soft(reindented(flat, lisp), `${lab} in ${lisp}`).toBe(code);
    }
  }
});

test("a new line is indented as Lisp does", () => {
  const cases: [Lisp, string, number | null][] = [
    ["scm", "(define (f x)", 2],
    ["scm", "(let loop ((a 1)", 11],
    ["scm", "(let ([a 1]", 6],
    ["scm", "(cond", 2],
    ["scm", "(cond (else", 7],
    ["scm", "(do ((i 0 (+ i 1)))", 4],
    ["scm", "(do ((i 0 (+ i 1)))\n    ((= i 3))", 2],
    ["scm", "(list '(a) ; (", 6],
    ["scm", '(list #\\( "(" #| ( #| ( |# |# |(|', 6],
    ["scm", "'(1 2", 2],
    ["scm", "#(a b", 2],
    ["scm", "\t(f x", 7],
    ["scm", "(f x))", 0],
    ["scm", '(display "a', null],
    ["hy", "(setv d {1 2", 9],
    ["hy", "(f #(a b", 5],
    ["hy", "(print #[[(]]", 7],
    ["hy", "(cond (f x)", 8],
    ["hy", "(cond (f x) 1", 6],
    ["hy", "(for [x xs]", 2],
  ];
  for (const [lisp, before, column] of cases) {
    expect.soft(indentation(before, lisp), before).toBe(column);
  }
  expect(reindented('(f "a\n b"\nc\nd)', "scm", 1, 3)).toBe('(f "a\n b"\n   c\nd)');
});

test("an input is whole when no more lines can belong to it", () => {
  const whole: Record<Suffix, string[]> = {
    py: [
      ...["# note:", "x = '(' # (", "d = {1:\n  2}", "if x:\n    y\n    ", "if x:\n    y\nz"],
      ...["x = 'open", "f(]", "x = 1 + \\\n  2", "@d\ndef f(): pass", 's = """\n@a:\n  b"""'],
    ],
    scm: ["#\\(", '#\\"', "#| ( #| |# |# 1", "'|(|", "(f))", "(f [x)", "1 ; (", "(f #\\;)", "{"],
    hy: ['#[[ (" ]]', "#[x[ ]] ( ]x]", '(f "\\"(")', "(| a b)"],
  };
  const unfinished: Record<Suffix, string[]> = {
    py: [
      ...["def f():\n    # note", "def f():\n    x = 1\n    # note", "if x:\n    y\n# note"],
      ...["if x: # why", "@cache", "@cache # why\n# note", "@d(1,\n  2)", "if x:\n    y\nelse:"],
      ...["try: x", "if x:\n    y\nelif z: w", "if x:\n    s = '''a\nb'''", "if x:\n    f(1,\n2)"],
      ...["s = '''a\n\n", "x = 1 + \\", "s = 'a\\", "f(1, # )\n", "if x:\n    '#'"],
    ],
    scm: ["(f #\\)", "#| a", "#| #| |#", "(f ; )", "'", "#;", '"a\\"', "'|a"],
    hy: ["#[[a", "#[x[ ]]", "{1 2", "(f #[[)]]", "#_"],
  };
  for (const suffix of ["py", "scm", "hy"] as const) {
    for (const code of whole[suffix]) expect.soft(isWhole(code, suffix), code).toBe(true);
    for (const code of unfinished[suffix]) expect.soft(isWhole(code, suffix), code).toBe(false);
  }
});

test("a parenthesis is matched past strings, comments and characters", () => {
  const code = '(f #\\( ")" ; )\n #| ( |# (g))';
  const offsets = (at: number) => bracketsAt(code, at, "scm")?.map(({ from }) => from);
  expect(offsets(code.length)).toEqual([0, code.length - 1]);
  expect(offsets(0)).toEqual([0, code.length - 1]);
  expect(offsets(code.length - 1)).toEqual([code.length - 4, code.length - 2]);
  expect(offsets(6)).toBeUndefined();
  expect(bracketsAt("(f]", 3, "hy")).toBeNull();
});

test("colours end where the reader's strings and comments do", () => {
  const coloured = (code: string, lisp: Lisp) => {
    const parts: string[] = [];
    highlightTree(lispLanguage(lisp).parser.parse(code), classHighlighter, (from, to, name) => {
      parts.push(`${name.replace("tok-", "")} ${code.slice(from, to)}`);
    });
    return parts;
  };
  expect(coloured('(if #\\; if #\\" 1+ -2.5) ; "\n#| a\n\n #| b |# |# "c\\\n;" x', "scm")).toEqual([
    ...["keyword if", "atom #\\;", 'atom #\\"', "number -2.5", 'comment ; "'],
    ...["comment #| a", "comment  #| b |# |#", 'string "c\\', 'string ;"'],
  ]);
  expect(coloured('(setv s #[x[ " ]]\n; ]x] [if None] f"{a}")', "hy")).toEqual([
    ...["keyword setv", 'string #[x[ " ]]', "string ; ]x]", "atom None", 'string f"{a}"'],
  ]);
});
