// A sheet's file, read and written with no browser.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { fromMarkdown, toMarkdown } from "../src/sheet/markdown";
import { type Cell, makeSheet, type Page } from "../src/sheet/sheet";
import { PROJECT, python } from "./support";

const STORED = readFileSync(join(PROJECT, "tests", "stored", "sheet.md"), "utf8");
const LANGUAGES = ["py", "hy", "scm"] as const;
// Whatever means something to Markdown, or to a sheet.
const PIECES = [
  ...["\n", "\n", "\n", "\n\n", " ", "    ", "\t", "\r", "\0", "\ud800", "\u2028", "\ufeff"],
  ...["```", "````", "~~~", "```python\n", "```output\n", "```sh\n", "\n```\n", "```url page\n"],
  ...["<!--", "-->", "<!-- cell -->", "<!-- shtml sheet 2 -->", "<pre>", "<div>", "[a]: b"],
  ...["# ", "- ", "> ", ">>> ", "=> ", "... ", "---", '"', "\\", "é😀", "word", "escaped"],
];

/** A seeded source of choices. */
function chooser(seed: number) {
  let state = seed;
  return <T>(choices: readonly T[]): T => {
    state = (state * 48271) % 2147483647;
    return choices[state % choices.length];
  };
}

test("any sheet comes back exactly from its file", () => {
  const pick = chooser(1);
  const several = <T>(make: () => T) => Array.from({ length: pick([0, 1, 2, 3, 6]) }, make);
  const text = () => several(() => pick(PIECES)).join("");
  const cell = (): Cell =>
    pick<Cell>([
      { kind: "prose", text: text() },
      { kind: "code", language: pick(LANGUAGES), code: text(), output: text() || undefined },
    ]);
  for (let count = 0; count < 2000; count++) {
    const sheet = makeSheet({
      title: pick(["", "A title", " # <b> `x` "]),
      page: pick<Page>([
        { url: "http://shtml.test/a?b=`c`" },
        { name: text(), markup: text() },
        { url: "http://shtml.test/", files: [{ name: `a${text()}`, data: btoa("<p>") }] },
        { name: text(), data: Buffer.from(text().repeat(9)).toString("base64") },
      ]),
      cells: several(cell),
      draft: text(),
      language: pick(LANGUAGES),
    });
    const file = Buffer.from(toMarkdown(sheet)).toString();
    expect({ ...fromMarkdown(file, "a.md"), id: sheet.id }).toEqual(sheet);
  }
});

test("a stored sheet opens whole, also with a BOM and CRLF", () => {
  const sheet = fromMarkdown(STORED, "sheet.md");
  expect(sheet).toMatchObject({
    title: "A café's prices",
    page: { name: "menu.html" },
    draft: '(print "not run"',
    language: "hy",
  });
  const kinds = sheet.cells.map((cell) => (cell.kind === "code" ? cell.language : "prose"));
  expect(kinds.join(" ")).toBe("prose prose py hy scm prose py scm py hy");
  expect(sheet.cells[2]).toMatchObject({ output: "2" });
  expect(toMarkdown(sheet)).toBe(STORED);
  const fromNotepad = `\ufeff${STORED.replaceAll("\n", "\r\n")}`;
  expect(toMarkdown(fromMarkdown(fromNotepad, "sheet.md"))).toBe(STORED);
});

test("a file that is written by hand opens, and a bad one says why not", () => {
  const session = "Add.\n~~~pycon\n>>> (1 +\n... 2)\n3\n>>> doc\n...\n~~~\nDone.";
  expect(fromMarkdown(session, "week 1.md")).toMatchObject({
    title: "week 1",
    cells: [
      { text: "Add." },
      { code: "(1 +\n2)", output: "3" },
      { code: "doc", output: "..." },
      { text: "Done." },
    ],
  });
  const reading = (text: string) => () => fromMarkdown(text, "a.md");
  expect(reading("<!-- shtml sheet 2 -->")).toThrow("a.md is a sheet of format 2");
  expect(reading(STORED.slice(0, -20))).toThrow(/a.md, line \d+: this block is never closed/);
  expect(reading("```base64 page\n!\n```")).toThrow("base64 is damaged");
});

test("Python finds the same code in the manual and in the stored sheet", async () => {
  const manual = readdirSync(join(PROJECT, "docs")).filter((name) => name.endsWith(".md"));
  const paths = manual.map((name) => join(PROJECT, "docs", name));
  paths.push(join(PROJECT, "tests", "stored", "sheet.md"));
  const program = `
import json, pathlib, sys
from shtml.shell.sheets.reader import read_sheet
sheets = [read_sheet(pathlib.Path(path).read_text("utf-8"), path) for path in sys.argv[1:]]
print(json.dumps([[cell.language.suffix, cell.code] for each in sheets for cell in each.cells]))`;
  const cells = paths.flatMap((path) => fromMarkdown(readFileSync(path, "utf8"), path).cells);
  const code = cells.flatMap((cell) => (cell.kind === "code" ? [[cell.language, cell.code]] : []));
  expect(code.length).toBeGreaterThan(100);
  expect(JSON.parse(await python("-c", program, ...paths))).toEqual(code);
});
