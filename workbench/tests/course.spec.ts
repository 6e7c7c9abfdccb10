// The table of contents, and the lessons.

import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { inLanguage, sheetFor } from "../src/sheet/one-language";
import {
  builtLabs,
  builtParts,
  choose,
  downloaded,
  expect,
  PROJECT,
  press,
  python,
  type Site,
  test,
} from "./support";

const SUFFIXES = ["py", "hy", "scm"] as const;
const IN_EACH_LANGUAGE = `
import json, pathlib, sys
from shtml.labs.prose import in_language
from shtml.language import HY, PYTHON, SCHEME
texts = [pathlib.Path(path).read_text(encoding="utf-8") for path in sys.argv[2:]]
shown = [[in_language(each, text) for each in (PYTHON, HY, SCHEME)] for text in texts]
pathlib.Path(sys.argv[1]).write_text(json.dumps(shown))
`;
const OWN_LESSON = `<!-- one language at a time -->
# Café prices

It is a {Python: tuple; Scheme: list}.

~~~python
price = 6
~~~

~~~scheme
(define price 6)
~~~

## Predict

~~~python
price * 7
~~~

## More

~~~python
price + 1
~~~

## The answer

It is 42.
`;

const cell = (page: Page, code: string) => page.locator("#lesson-text .cell", { hasText: code });

/** Write an instructor's file, as Windows would. */
function publish(site: Site, name: string, text: string, encoding: BufferEncoding = "utf16le") {
  const mark = encoding === "latin1" ? "" : "\ufeff";
  writeFileSync(join(site.folder, "labs", name), mark + text.replaceAll("\n", "\r\n"), encoding);
}

test.afterEach(({ site }) => {
  writeFileSync(join(site.folder, "labs", "index.txt"), "");
  rmSync(join(site.folder, "labs", "contents.txt"), { force: true });
});

test("each language is shown what shtml shows it, of every lesson and brief", async () => {
  const folder = join(PROJECT, "shtml", "course");
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const paths = names.filter((name) => name.endsWith(".md")).map((name) => join(folder, name));
  const file = test.info().outputPath("shown.json");
  await python("-c", IN_EACH_LANGUAGE, file, ...paths);
  const expected: string[][] = JSON.parse(readFileSync(file, "utf8"));
  expect(paths.length).toBeGreaterThan(builtLabs().length);
  for (const [at, path] of paths.entries()) {
    const text = readFileSync(path, "utf8");
    expect(
      SUFFIXES.map((suffix) => inLanguage(suffix, text)),
      path,
    ).toEqual(expected[at]);
    if (!path.endsWith("lesson.md")) continue;
    for (const suffix of SUFFIXES) {
      const code = sheetFor(suffix, text, path).cells.filter((each) => each.kind === "code");
      expect(new Set(code.map(({ language }) => language)), path).toEqual(new Set([suffix]));
    }
  }
});

test("a visitor finds the course, reads with no Python, and goes on from their place", async ({
  page,
  context,
}) => {
  await context.route("**/pyodide.asm.*", () => {}); // It never arrives.
  const [first] = builtLabs();
  await page.goto("./");
  await page.getByRole("link", { name: "See the lessons" }).click();
  await expect(page.locator("#built-in h3")).toHaveText(builtParts().map(({ heading }) => heading));
  await expect(page.locator("#built-in strong")).toHaveCount(builtLabs().length);
  await choose(page, "Scheme");
  await page.getByRole("link", { name: /^Start: / }).click();
  await expect(page.getByRole("group", { name: "Scheme cell" }).first()).toBeVisible();
  await expect(page.locator("#lesson-text")).not.toContainText(/Python|Hy\b/);

  const heading = page.locator("#lesson-text h3").nth(2);
  await heading.evaluate((element) => element.scrollIntoView());
  await expect
    .poll(() => page.evaluate(() => JSON.stringify(localStorage)))
    .toMatch(/section\\":[1-9]/);
  await page.goto("./?later#course");
  await page.getByRole("link", { name: /^Go on: / }).click();
  await expect(heading).toBeInViewport();
  await expect(page.locator("#lesson-title")).not.toBeInViewport();

  await page.getByRole("link", { name: /^Go on to the lab/ }).click();
  await expect(page.locator("#lab-name")).toHaveText(first.name);
  await expect(page.getByRole("radio", { name: "Scheme" })).toBeChecked();
  await expect(page.getByRole("link", { name: "Lesson" })).toHaveAttribute(
    "href",
    `#lesson=${first.name}`,
  );
  await page.getByRole("link", { name: "Reference" }).click();
  await expect(page.locator("#lesson-title")).toContainText("Scheme");
  await expect(page.locator("#from-reference")).toHaveAttribute("href", `#lab=${first.name}`);
  await page.getByRole("link", { name: "Course", exact: true }).click();
  await expect(page.locator("#go-on")).toHaveText(`Go on: the lab ${first.name}`);
  await expect(page.locator("#built-in li").first()).toContainText("✓ Read");
});

test("a cell runs after those above it, and edits outlast a changed lesson", async ({
  page,
  site,
}) => {
  page.on("dialog", (dialog) => dialog.accept());
  publish(site, "own.md", OWN_LESSON);
  await page.goto("./#lesson=own.md");
  await expect(page.getByText("It is 42.")).toBeHidden();
  await press(cell(page, "price + 1"), "Run");
  await expect(cell(page, "price + 1").locator(".output")).toHaveText("7");
  await expect(cell(page, "price * 7").locator(".output")).toBeHidden();
  await cell(page, "price = 6").locator(".entry").press("Enter");
  await page.keyboard.type("0");
  await press(cell(page, "price * 7"), "Run");
  await expect(cell(page, "price * 7").getByText("420")).toBeVisible();
  await page.locator("#lesson-input .cm-content").fill("price - 1");
  await press(page, "Try");
  await expect(page.locator("#tried .output")).toHaveText("59");

  const zip = await downloaded(page, "Download all my work");
  await press(page, "Reset");
  await expect(cell(page, "price = 60")).toHaveCount(0);
  await page.getByRole("link", { name: "Explore" }).click();
  await press(page, "Sheets");
  await expect(page.locator("#sheets li")).toHaveCount(0);
  await page.locator("#sheet-file").setInputFiles(zip);
  await expect(page.getByRole("alert")).toContainText("Restored 1 of 2 files");

  publish(site, "own.md", OWN_LESSON.replace("It is a", "Now it is a"));
  await page.goto("./#lesson=own.md");
  await expect(page.getByText("Now it is a tuple.")).toBeVisible();
  await expect(cell(page, "price = 60")).toBeVisible();
  await choose(page, "Scheme");
  await expect(page.locator("#lesson-text .typed")).toHaveText(["(define price 6)"]);
  publish(site, "own.md", OWN_LESSON.replace("price = 6", "price = 5"));
  await choose(page, "Python");
  await expect(page.locator("#lesson-text section").last()).toContainText(
    /earlier edits.*price = 60/,
  );
});

test("an instructor chooses and orders what the class sees", async ({ page, context, site }) => {
  await context.route("**/pyodide.asm.*", () => {});
  publish(site, "own.md", OWN_LESSON, "latin1");
  publish(site, "extra.md", "# Extra\n", "utf8");
  publish(site, "index.txt", "own.md\nextra.md\n");
  publish(
    site,
    "contents.txt",
    "# A note\nWeek 1:\n  own.md\nqueue\n\nWeek 2:\npair\nlost.lab\nqueue\npairs\n",
  );
  await page.goto("./#labs");
  await expect(page.locator("#labs h3")).toHaveText(["From your instructor", "Week 1", "Week 2"]);
  await expect(page.locator("#assigned strong")).toHaveText(["Extra"]);
  await expect(page.locator("#built-in b")).toHaveText(["queue", "pairs"]);
  await expect(page.locator("#built-in .wrong")).toHaveText([
    /contents.txt, line 7: .* Did you mean pairs\?/,
    /line 8: labs\/lost.lab is not on the site/,
    /line 9: queue is on line 4 already/,
  ]);
  await choose(page, "Scheme");
  await page.getByRole("link", { name: "Start: Café prices" }).click();
  await expect(page.locator("#lesson-next")).toHaveAttribute("href", "#lesson=queue");

  const buffer = Buffer.from(OWN_LESSON);
  await page.locator("#sheet-file").setInputFiles({ name: "a.md", mimeType: "text/plain", buffer });
  await expect(page.locator("#cells .cell")).toContainText(["It is a list.", "(define price 6)"]);
  await expect(page.locator("#cells")).not.toContainText("price = 6");
});
