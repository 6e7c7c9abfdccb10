import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import {
  choose,
  clickOn,
  downloaded,
  expect,
  frame,
  output,
  press,
  ready,
  run,
  send,
  test,
  visit,
} from "./support";

const SHOP = "http://shtml.test/shops/spade/1.html";

async function paste(page: Page, markup: string) {
  await press(page, "Paste");
  await page.locator("#markup").fill(markup);
  await press(page, "Open");
}

/** Gives whether the browser was kept from opening the file itself. */
function drop(page: Page, selector: string, name: string, content: string): Promise<boolean> {
  return page.locator(selector).evaluate(
    (area, file) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([file.content], file.name));
      const options = { dataTransfer, bubbles: true, cancelable: true };
      return ["dragover", "drop"].every(
        (type) => !area.dispatchEvent(new DragEvent(type, options)),
      );
    },
    { name, content },
  );
}

test("clicks make a table, whose one cell is rewritten, and files download", async ({ page }) => {
  await visit(page);
  await page.getByLabel("Practice page").selectOption(SHOP);
  await clickOn(frame(page).locator(".price").first());
  await press(page, "All like this");
  const headings = page.locator("#transcript th");
  await expect(headings).toHaveText(["price"]);
  await clickOn(frame(page).locator(".name").last());
  await expect(headings).toHaveText(["price", "name"]);
  await expect(page.locator("#count")).toHaveText("3 rows");
  await expect(frame(page).locator(".shtml-match")).toHaveCount(3);
  await clickOn(frame(page).locator("h1"));
  await expect(page.locator("#table-advice")).toContainText("cannot be a column");
  const csv = readFileSync(await downloaded(page, "Download CSV"), "utf8");
  expect(csv).toContain("price,name\r\n$8.50,Trowel\r\n");
  await choose(page, "Scheme");
  await press(page, "Remove the column price");
  await expect(headings).toHaveText(["name"]);
  await expect(page.locator(".entry")).toHaveText([/\(records /]);
  await press(page, "Done");
  await expect(page.locator("#table-maker")).toBeHidden();

  await run(page, "(iota 2)");
  expect(readFileSync(await downloaded(page, "Download CSV"), "utf8")).toBe("\ufeff0\r\n1\r\n");
  for (const word of ["first", "second"]) {
    const saving = page.waitForEvent("download");
    await send(page, `(save "a.html" '(p "${word}"))`);
    await expect(page.locator(".entry").last()).toHaveAttribute("aria-busy", "false");
    await expect(page.locator("#transcript pre.wrong")).toHaveText([]);
    expect(readFileSync(await (await saving).path(), "utf8")).toContain(`<p>${word}</p>`);
  }
});

test("the picker, the count and the inspector tell the truth", async ({ page, context }) => {
  let arrive = () => {};
  const arrival = new Promise<void>((resolve) => {
    arrive = resolve;
  });
  await context.route("**/*.wasm", (route) => arrival.then(() => route.continue()));
  await page.goto("./");
  await clickOn(frame(page).getByText("small"));
  arrive();
  const value = page.locator("#its-value");
  await expect(value).toHaveText("('i', 'small')");
  await expect(await run(page, "it")).toHaveText(/^\('i', 'small'\)/);
  await expect(page.locator(".entry").first()).toHaveText(/it = ca.*\(doc\)/);

  await run(page, 'it = css_one("h1", doc)');
  await choose(page, "Hy");
  await expect(value).toHaveText('(h1 "The Arboretum")');
  await expect(frame(page).locator(".shtml-selected")).toHaveText("The Arboretum");

  const matches = frame(page).locator(".shtml-match");
  await page.getByLabel("Selector").fill("li");
  await expect(matches).toHaveCount(5);
  await run(page, '(css "i" doc)');
  await expect(page.locator("#count")).toHaveText("2 in the result");
  await expect(matches).toHaveCount(2);
  await run(page, `(setv doc (load "${SHOP}"))`);
  await expect(page.getByLabel("Practice page")).toHaveValue(SHOP);
  await expect(page.locator("#count")).toHaveText("3 matches");
  await expect(matches).toHaveCount(3);
  await expect(page.locator("#its-selector")).toContainText("not in this page");
  await run(page, '(setv doc (parse "<p>"))');
  await expect(page.locator("#pages option:checked")).toHaveText("Set by your code");

  await send(page, "(import os) (os.abort)");
  await expect(page.locator("#nothing-selected")).toBeVisible();
  await expect(page.locator("#tree .selected")).toHaveCount(0);
});

test.describe("with a touch screen", () => {
  test.use({ hasTouch: true });

  test("any page can be tapped, scrolled and walked through", async ({ page }) => {
    await visit(page);
    await paste(
      page,
      `<style>form > #closest { color: red }</style>
      <img name=documentElement><img name=elementFromPoint id=querySelectorAll>
      <form><input name=append><input name=parentElement><input id=closest>
      <p><a href=x>Rake</a><b>$9</b></form>
      <div style="height: 60px; overflow: auto"><p style="height: 200px">in<p>deep</div>
      <p style="margin-top: 2000px">last`,
    );
    const price = frame(page).getByText("$9");
    await price.tap({ force: true, position: { x: 2, y: 5 } });
    await expect(page.locator("#its-value")).toHaveText("('b', '$9')");
    await expect(frame(page).locator("#closest")).toHaveCSS("color", "rgb(255, 0, 0)");

    await frame(page).locator("div").hover({ force: true });
    await page.mouse.wheel(0, 400);
    await expect(frame(page).getByText("deep")).toBeInViewport();
    await page.getByRole("button", { name: "File", exact: true }).focus();
    await page.keyboard.press("Tab");
    await page.keyboard.press("End");
    await expect(frame(page).getByText("last")).toBeInViewport();
    await page.keyboard.press("Shift+ArrowUp");
    await expect(page.locator("#its-value")).toContainText("Rake");
    await expect(price).toBeInViewport();
  });
});

test("a file dropped anywhere opens here, and a notice goes with its cause", async ({ page }) => {
  await visit(page);
  expect(await drop(page, "header", "a.pdf", "%PDF-1.4")).toBe(true);
  await expect(page.locator("#notice")).toContainText("a.pdf");
  await press(page, "Paste");
  expect(await drop(page, "#markup", "a.html", "<p>one")).toBe(true);
  await expect(frame(page).locator("p")).toHaveText("one");
  await expect(page.locator("#notice")).toBeHidden();

  await page.getByRole("link", { name: "Course", exact: true }).click();
  expect(await drop(page, "#labs", "notes.md", "# Notes\n\n```python\n6 * 7\n```\n")).toBe(true);
  await expect(page.locator("#sheet-title")).toHaveValue("Notes");
  await ready(page);
  await press(page, "Run all");
  await expect(await output(page)).toHaveText("42");
});
