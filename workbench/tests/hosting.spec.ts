// Offline, after a redeploy, and beside another course. The host itself goes down, as in life.

import { cpSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { check, expect, openLab, PROJECT, press, ready, run, send, test, visit } from "./support";

const DIST = join(PROJECT, "workbench", "dist");

test.afterEach(({ site }) => {
  site.isDown = false;
  rmSync(site.folder, { recursive: true });
  cpSync(DIST, site.folder, { recursive: true });
  writeFileSync(join(site.folder, "labs", "index.txt"), "");
});

/** Give the assets new names, as a new build does, and mark the page. */
function redeploy(folder: string) {
  const assets = join(folder, "assets");
  const names = readdirSync(assets);
  const script = names.find((name) => name.endsWith(".js"));
  for (const file of [join(folder, "index.html"), join(assets, `${script}`)]) {
    let text = readFileSync(file, "utf8").replace("<body", "<body data-redeployed");
    for (const name of names) text = text.replaceAll(`assets/${name}`, `assets/new-${name}`);
    writeFileSync(file, text);
  }
  for (const name of names) renameSync(join(assets, name), join(assets, `new-${name}`));
}

/** Wait until the page's own script, the page and the instructor's labs are all in the cache. */
async function kept(page: Page) {
  const isKept = async () => {
    const script = document.querySelector<HTMLScriptElement>("script[src]")?.src ?? "";
    const home = await (await caches.match("./"))?.text();
    await navigator.serviceWorker.ready;
    return (
      home?.includes(`${script.split("/").at(-1)}"`) && !!(await caches.match("labs/index.txt"))
    );
  };
  await expect.poll(() => page.evaluate(isKept)).toBe(true);
}

test("with no service worker, an open tab outlives its files on the host", async ({
  page,
  site,
}) => {
  site.requests.length = 0;
  await visit(page);
  const labs = readdirSync(join(DIST, "course")).length;
  await expect
    .poll(() => site.requests.filter((url) => /gzip.*course/.test(url)).length)
    .toBe(labs);
  redeploy(site.folder);
  await send(page, "import os; os.abort()");
  await expect(page.locator(".lost")).toBeVisible();
  await expect(await run(page, "6 * 7")).toHaveText("42");
  await openLab(page, "pairs");
  await expect(await check(page)).toContainText("0 of 4");
  expect(site.requests.filter((url) => url.endsWith(".wasm"))).toHaveLength(1);
});

test.describe("with a service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("one visit is under 20 MB, and after it all works offline", async ({ page, site }) => {
    const assign = (lab: string) =>
      cpSync(join(DIST, "course", `${lab}.lab`), join(site.folder, "labs", "hw.lab"));
    assign("pairs");
    writeFileSync(join(site.folder, "labs", "index.txt"), "\ufeffhw.lab\r\n");
    writeFileSync(join(site.folder, "labs", "own.md"), "# Ours\n\n```python\n6 * 7\n```\n");
    writeFileSync(join(site.folder, "labs", "contents.txt"), "own.md\npairs\n");
    site.requests.length = 0;
    site.bytes = 0;
    await visit(page);
    await kept(page);
    expect(site.bytes).toBeLessThan(20_000_000);

    site.isDown = true;
    await page.reload();
    await expect(await run(page, "tag(doc)")).toHaveText("'*TOP*'");
    await page.goto("./#labs");
    await page.getByRole("link", { name: "Start: Ours" }).click();
    await press(page, "Run");
    await expect(page.locator("#lesson-text .output")).toHaveText("42");
    await page.goBack();
    await page.locator('#assigned a[href^="#lab="]').click();
    await expect(await check(page)).toContainText("0 of 4");
    await openLab(page, "size-and-depth");
    await expect(page.locator("#brief")).toContainText("depth");

    site.isDown = false;
    assign("size-and-depth");
    await page.goto("./?again#labs");
    await expect(page.locator("#assigned")).toContainText("size-and-depth");
    expect(site.requests.filter((url) => url.endsWith(".wasm"))).toHaveLength(1);
  });

  test("a redeploy replaces the kept build, and leaves another course's", async ({
    page,
    site,
  }) => {
    cpSync(DIST, join(site.folder, "other"), { recursive: true });
    for (const path of ["./", "other/"]) {
      await page.goto(path);
      await kept(page);
    }
    redeploy(site.folder);
    await page.goto("./");
    await expect(page.locator("body[data-redeployed]")).toBeVisible();
    await kept(page);
    const builds = await page.evaluate(() => caches.keys());
    expect(builds.filter((name) => name.includes("gzip"))).toHaveLength(2);

    site.isDown = true;
    await page.reload();
    await ready(page);
    await expect(page.locator("body[data-redeployed]")).toBeVisible();
    await page.goto("other/");
    await ready(page);
    await expect(page.locator("body[data-redeployed]")).toHaveCount(0);
  });
});

test("code that is run has no way to the cache or to saved work", async ({ page }) => {
  await visit(page);
  const names = ["caches", "indexedDB", "navigator", "Worker", "SharedWorker", "fetch"];
  const present = (all: string[]) => all.filter((name) => name in self);
  expect(await page.workers()[0].evaluate(present, names)).toEqual(["fetch"]);
});

test("licences.txt has our notice, and those of all that the site holds", () => {
  const text = readFileSync(join(DIST, "licences.txt"), "utf8");
  expect(text).toContain(readFileSync(join(PROJECT, "LICENSE"), "utf8"));
  expect(text).toContain("PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2");
  expect(text).toContain("Mozilla Public License Version 2.0");
  for (const name of ["@codemirror/view", "html5lib", "tomli_w", "Emscripten", "musl", "libffi"]) {
    expect(text).toContain(`## ${name}`);
  }
});
