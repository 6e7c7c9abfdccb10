import type { Page } from "@playwright/test";
import axe from "axe-core";
import {
  check,
  choose,
  clickOn,
  expect,
  frame,
  openLab,
  output,
  press,
  prompt,
  ready,
  run,
  send,
  test,
  visit,
  write,
} from "./support";

/** The frame is left out: it is the user's page, and axe cannot run where scripts are off. */
async function expectSound(page: Page, view: string) {
  await ready(page);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ iframes: false })");
  expect
    .soft(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      view,
    )
    .toEqual([]);
  const spills = await page.evaluate(() => {
    const { scrollWidth, scrollHeight } = document.documentElement;
    const bars = [...document.querySelectorAll(".bar, .controls")];
    return (
      scrollWidth > innerWidth ||
      scrollHeight > innerHeight ||
      bars.some((bar) => bar.scrollWidth > bar.clientWidth + 1)
    );
  });
  expect.soft(spills, `${view} fits the window`).toBe(false);
  await page.screenshot({ path: test.info().outputPath(`${view}.png`) });
}

for (const [colorScheme, width, height] of [
  ["light", 1280, 720],
  ["dark", 1280, 720],
  ["light", 1024, 768],
  ["dark", 1920, 1080],
] as const) {
  test(`every view passes axe and fits, ${colorScheme} at ${width}×${height}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize({ width, height });
    await visit(page);
    await expect(page.locator("html")).toHaveCSS(
      "color",
      colorScheme === "dark" ? "rgb(230, 236, 230)" : "rgb(27, 36, 28)",
    );
    await clickOn(frame(page).getByText("small"));
    for (const name of ["Find links", "Scrape", "Crawl", "Step", "Trace"]) {
      await press(page, name);
      await output(page);
      await page.keyboard.press("PageUp");
      await expectSound(page, name);
    }
    await press(page, "Enlarge");
    await expectSound(page, "player");
    await page.keyboard.press("Escape");
    await choose(page, "Picture");
    await page.getByLabel("Selector").fill("ul > a");
    await run(page, "car(())");
    await expectSound(page, "picture");
    for (const name of ["Share", "Paste", "Sheets"]) {
      await press(page, name);
      await expectSound(page, name);
      await page.keyboard.press("Escape");
    }
    await press(page, "Add text");
    await page.keyboard.insertText("# Notes\n\nSee [this](#labs), and `doc`.");
    await expectSound(page, "writing");
    await page.getByLabel("Selector").fill("");
    await clickOn(frame(page).getByRole("listitem").first());
    await press(page, "All like this");
    await expect(page.locator("#table-maker")).toBeVisible();
    await expectSound(page, "table");
    await page.reload();
    await expect(page.locator("#sheet-note")).not.toBeEmpty();
    await expectSound(page, "reopened");
    await openLab(page, "size-and-depth");
    await press(page, "Hint");
    await expectSound(page, "brief");
    await write(page, "def size(node):\n    return 1 + sum(map(size, node[2:]))  # Too few.\n");
    await check(page);
    await expectSound(page, "results");
    await press(page, "Start again");
    await expectSound(page, "outdated");
    await page.locator("#to-labs").click();
    await expect(page.locator("#built-in")).toBeVisible();
    await expectSound(page, "labs");
    await page.locator('a[href="#lesson=i-to-b"]').click();
    await page.locator("#lesson-text .cell", { hasText: "trace(" }).getByText("Run").click();
    await expect(page.locator("#lesson .player")).toBeVisible();
    await expectSound(page, "lesson");
  });
}

for (const [screen, width, height] of [
  ["a phone", 375, 667],
  ["a laptop at 200% zoom", 640, 360],
] as const) {
  test(`on ${screen}, results and Stop are in sight, and the stack has room`, async ({ page }) => {
    await page.setViewportSize({ width, height });
    await visit(page);
    await expectSound(page, "start");
    await send(page, "while True: print('again')");
    await expect(page.locator(".printed").first()).toBeAttached();
    await expect(page.locator("#stop")).toBeInViewport({ ratio: 1 });
    await press(page, "Stop");
    await output(page);
    await expect(await run(page, "6 * 7")).toBeInViewport({ ratio: 1 });
    await expect(prompt(page)).toBeInViewport({ ratio: 1 });
    await press(page, "Trace");
    await output(page);
    await expectSound(page, "sheet");
    await press(page, "Enlarge");
    await page.keyboard.press("PageUp");
    const stack = await page.locator("#stage .stack > [tabindex]").boundingBox();
    expect(stack?.height).toBeGreaterThan(7 * 20); // Seven calls.
    await expectSound(page, "player");
    await page.keyboard.press("Escape");
    await openLab(page, "size-and-depth");
    await write(page, "def size(node):\n    return 0\n");
    await expectSound(page, "editor");
    await expect(await check(page)).toBeInViewport({ ratio: 1 });
    await expect(page.locator("#stop")).toBeInViewport({ ratio: 1 });
    await expectSound(page, "results");
  });
}

test("the keyboard alone reaches a node, the prompt and a lab", async ({ page }) => {
  const tabTo = async (selector: string, key = "Tab") => {
    for (let presses = 0; !(await page.locator(`${selector}:focus`).count()); presses++) {
      expect(presses, selector).toBeLessThan(30);
      await page.keyboard.press(key);
    }
  };
  await visit(page);
  await tabTo("[role=treeitem]");
  for (const key of ["Down", "Down", "Down", "Right", "Down", "Down"])
    await page.keyboard.press(`Arrow${key}`);
  await expect(page.locator("#its-value")).toHaveText("('title', 'The Arboretum')");
  await tabTo("#input .cm-content");
  await page.keyboard.type("tag(it)\n");
  await expect(await output(page)).toHaveText("'title'");
  await expect(prompt(page)).toBeFocused();
  await tabTo("#to-labs", "Shift+Tab");
  await page.keyboard.press("Enter");
  await page.locator("#built-in a").first().waitFor();
  await tabTo('#built-in a[href="#lab=pairs"]');
  await page.keyboard.press("Enter");
  await page.locator("#lab").waitFor();
  await tabTo("#answer .cm-content");
  await page.keyboard.press("Control+Enter");
  await expect(page.locator("#score")).toHaveText("0 of 4 passed.");
  await page.keyboard.press("Escape");
  await tabTo("#check");
});
