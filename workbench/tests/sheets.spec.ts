import type { Page } from "@playwright/test";
import {
  choose,
  clickOn,
  downloaded,
  expect,
  frame,
  output,
  press,
  prompt,
  ready,
  run,
  send,
  shtml,
  test,
  visit,
} from "./support";

const COUNT = "def count(t):\n    return 1 if is_text(t) else sum(map(count, children(t)))";

const typed = (page: Page) => page.locator(".typed");
const results = (page: Page) => page.locator(".entry > .output");
const title = (page: Page) => page.getByLabel("The sheet's title");

async function paste(page: Page, markup: string) {
  await press(page, "Paste");
  await page.locator("#markup").fill(markup);
  await press(page, "Open");
}

async function runAll(page: Page) {
  await press(page, "Run all");
  await output(page);
}

/** For stories that need no Python: it never arrives, and so takes no processor. */
function withholdPython(page: Page) {
  return page.context().route("**/*.wasm", () => {});
}

test("a pasted page, a definition and a click outlast a reload, a link and a download", async ({
  page,
  browser,
}) => {
  await visit(page);
  await paste(page, "<p>oak <i>ash</i> <b>elm</b>");
  await run(page, COUNT);
  await run(page, "car(())");
  await run(page, "trace(count, doc)");
  await clickOn(frame(page).getByText("ash"));
  await expect(page.locator("#its-value")).toContainText("ash");
  await expect(await run(page, "count(doc), text(it)")).toHaveText("(4, 'ash')");
  await expect(typed(page).nth(3)).toHaveText(/^it = c.*\(doc\)/);
  await prompt(page).fill("half typed");

  await page.reload();
  await expect(results(page).last()).toHaveText("(4, 'ash')");
  await expect(page.locator(".entry.old")).toHaveCount(3);
  await expect(prompt(page)).toHaveText("half typed");
  await expect(frame(page).locator("i")).toHaveText("ash");
  await runAll(page);
  await expect(page.locator(".entry.old")).toHaveCount(0);
  await expect(page.locator(".player")).toHaveCount(1);
  await expect(results(page).last()).toHaveText("(4, 'ash')");
  await expect(page.locator("#sheet-note")).toContainText("1 of 5 gave an error");

  await press(page, "Share");
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  expect(await shtml("run", await downloaded(page, "Download as a file"))).toContain("(4, 'ash')");
  const reader = await browser.newPage();
  await reader.goto(link);
  await expect(reader.getByRole("alert")).toContainText("Nothing has been run");
  await expect(await run(reader, "count")).toContainText("not defined");
  await runAll(reader);
  await expect(results(reader).nth(2)).toHaveText("(4, 'ash')");
  await reader.close();
});

test("a cell is edited and run again, and Run all starts afresh and stops at Stop", async ({
  page,
}) => {
  await visit(page);
  await run(page, "n = 1");
  await run(page, "n + 1");
  await typed(page).last().click();
  await page.keyboard.press("End");
  await page.keyboard.type("0\nn + nope");
  await expect(page.locator(".entry.old")).toContainText("the code has changed");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(results(page)).toHaveText(["11", /nope/]);
  await expect(page.locator(".entry .cm-fault")).toHaveText("nope");

  await expect(async () => {
    await page.keyboard.press("Escape");
    await expect(page.locator(".cell").last()).toBeFocused({ timeout: 500 });
  }).toPass();
  const tools = await page.locator(".tools button").count();
  for (let presses = 0; presses <= tools; presses++) await page.keyboard.press("Tab");
  await expect(page.locator("#add-code")).toBeFocused();

  await typed(page).first().click();
  await press(page, "Delete cell");
  await runAll(page);
  await expect(results(page)).toHaveText([/n.* is not defined/]);
  await press(page, "Undo");

  await send(page, "print('going')\nwhile True: pass");
  await send(page, "'after'");
  await expect(page.locator(".printed")).toHaveText("going");
  await press(page, "Stop");
  await ready(page);
  await press(page, "Run all");
  await expect(page.locator(".entry:not(.old) .printed")).toHaveText("going");
  await press(page, "Stop");
  await output(page);
  await expect(results(page)).toHaveText(["11", /nope/, "going", /Interrupted/]);

  for (const word of ["zzz", "tag_counts"]) {
    await prompt(page).fill(word);
    await page.keyboard.press("Tab");
    await expect(page.locator("#run")).toBeFocused();
  }
  await prompt(page).fill("");
  await prompt(page).pressSequentially("ta");
  await expect(page.getByRole("option", { name: "tag_counts" })).toBeVisible();
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  await expect(page.locator("#run")).toBeFocused();
});

test("cells keep their page when another is opened, and no pasted page is lost", async ({
  page,
}) => {
  await visit(page);
  await paste(page, "<p>first");
  await run(page, "text(doc)");
  await page.getByLabel("Practice page").selectOption("http://shtml.test/");
  await expect(typed(page).last()).toHaveText('doc = load("http://shtml.test/")');
  await run(page, 'text(css("h1", doc))');
  await runAll(page);
  await expect(results(page)).toHaveText(["'first'", "'The Arboretum'"]);

  await paste(page, "<h1>second");
  await expect(page.getByRole("alert")).toContainText("keeps the earlier page");
  await runAll(page);
  await expect(results(page)).toHaveText(["'second'", "'second'"]);
  await page.goBack();
  await expect(frame(page).locator("p")).toHaveText("first");
  await expect(results(page)).toHaveText(["'first'", "'The Arboretum'"]);
});

test("a link, Back and a second tab never replace work", async ({ page, context }) => {
  await withholdPython(page);
  await page.goto("./#code=theirs");
  await expect(prompt(page)).toHaveText("theirs");
  await prompt(page).fill("mine");
  await page.getByRole("link", { name: "Course", exact: true }).click();
  await page.goBack();
  await expect(prompt(page)).toHaveText("mine");
  const address = page.url();
  await page.goto("./#code=another&language=scm");
  await expect(prompt(page)).toHaveText("another");
  await page.goBack();
  await expect(prompt(page)).toHaveText("mine");

  const other = await context.newPage();
  await other.goto(address);
  await expect(other.getByRole("alert")).toContainText("open in another tab");
  await prompt(other).fill("second tab");
  await page.reload();
  await other.reload();
  await expect(prompt(page)).toHaveText("mine");
  await expect(prompt(other)).toHaveText("second tab");
  await press(other, "Sheets");
  await expect(other.locator("#sheets li")).toHaveCount(3);
});

test("cells are arranged by keyboard, and sheets are kept in a list", async ({ page }) => {
  await withholdPython(page);
  await page.goto("./");
  await expect(page.locator("#welcome")).toBeVisible();
  await paste(page, "<p>early");
  await choose(page, "Scheme");
  await press(page, "Add code");
  await page.keyboard.type("(car doc)");
  await press(page, "Add text below");
  await page.keyboard.type("A **bold** <b>claim</b>");
  for (const key of ["Escape", "Alt+ArrowUp", "ArrowDown", "Delete", "Enter", "Enter"]) {
    await page.keyboard.press(key);
  }
  await page.keyboard.type(" ;head");
  await title(page).fill("Lecture");
  await page.reload();
  await expect(page.locator(".cell")).toHaveText(["A bold <b>claim</b>", "(car doc) ;head"]);
  await expect(page.locator("#pages option:checked")).toHaveText("Your markup");
  await expect(page.locator(".cm-editor:visible")).toHaveCount(1);

  for (const _ of [1, 2]) {
    await press(page, "Sheets");
    await press(page, "New sheet");
    await expect(title(page)).toHaveValue("Untitled");
  }
  await press(page, "Sheets");
  await expect(page.locator("#sheets li")).toHaveCount(1);
  await press(page, "Rename Lecture");
  await page.keyboard.type("Week 1\n");
  const file = await downloaded(page, "Download Week 1");
  await press(page, "Delete Week 1");
  await press(page, "Delete");
  await expect(page.locator("#sheets li")).toHaveCount(0);
  await page.locator("#sheet-file").setInputFiles(file);
  await expect(title(page)).toHaveValue("Week 1");
  await expect(page.locator(".prose strong")).toHaveText("bold");
});

test("a reader gets the author's `it` and files, and Share tells of cells run out of order", async ({
  page,
}) => {
  await visit(page);
  const file = {
    name: "other.html",
    mimeType: "text/html",
    buffer: Buffer.from("other".padEnd(30_000)),
  };
  await page.locator("#page-file").setInputFiles(file);
  await expect(frame(page).locator("body")).toHaveText("other");
  await paste(page, "<p>oak<p>ash<p>elm");
  const pick = async (word: string) => {
    await clickOn(frame(page).getByText(word));
    await expect(page.locator("#its-value")).toContainText(word);
  };
  const runAgain = async (index: number) => {
    await typed(page).nth(index).click();
    await press(page, "Run cell");
    await expect(page.locator(".entry[aria-busy=true]")).toHaveCount(0);
  };
  for (const word of ["oak", "ash"]) {
    await pick(word);
    await run(page, "text(it)");
  }
  await pick("elm");
  await runAgain(1);
  await run(page, "text(it)");
  await runAgain(3);
  await run(page, 'text(load("other.html")).strip()');
  const given = ["'elm'", "'ash'", "'elm'", "'other'"];
  await expect(results(page)).toHaveText(given);

  await press(page, "Share");
  await expect(page.locator("#link-files")).toContainText("other.html");
  await expect(page.locator("#link-caution")).toBeVisible();
  const printed = await shtml("run", await downloaded(page, "Download as a file"));
  expect(printed.trim().split("\n")).toEqual(given);

  await page.reload();
  await expect(page.locator("#markup")).toHaveValue("<p>oak<p>ash<p>elm");
  await runAll(page);
  await expect(results(page)).toHaveText(given);
  await typed(page).last().click();
  await press(page, "Delete cell");
  await runAll(page);
  await press(page, "Share");
  await expect(page.locator("#link")).toBeVisible();
  await expect(page.locator("#link-files")).toBeHidden();
  await expect(page.locator("#link-caution")).toBeHidden();
});
