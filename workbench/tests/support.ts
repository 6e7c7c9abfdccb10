// Every test runs on a copy of the built site, under a sub-path of a plain server on loopback.

import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export { expect };

export const PROJECT = join(import.meta.dirname, "..", "..");
const SUB_PATH = "/course/week-1/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".css": "text/css",
};

export type Site = {
  url: string;
  folder: string;
  requests: string[];
  bytes: number;
  isDown?: boolean;
};

export const test = base.extend<{ strays: string[] }, { site: Site }>({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from here
    async ({}, use) => {
      const folder = mkdtempSync(join(tmpdir(), "workbench-"));
      cpSync(join(PROJECT, "workbench", "dist"), folder, { recursive: true });
      writeFileSync(join(folder, "labs", "index.txt"), ""); // Without any labs of the builder's.
      rmSync(join(folder, "labs", "contents.txt"));
      const site: Site = { url: "", folder, requests: [], bytes: 0 };
      const server = createServer(({ url = "" }, response) => {
        if (site.isDown) return response.destroy();
        const path = decodeURIComponent(url.split("?")[0]).replace(/\/$/, "/index.html");
        const file = join(folder, path.slice(SUB_PATH.length));
        site.requests.push(url);
        if (!path.startsWith(SUB_PATH) || !existsSync(file)) return response.writeHead(404).end();
        const body = readFileSync(file);
        site.bytes += body.length;
        const isBareWasm = path.endsWith("bare/pyodide.asm.wasm"); // Ours must do without its type.
        const type = isBareWasm ? "application/wasm" : (TYPES[extname(file)] ?? "text/plain");
        response.writeHead(200, { "content-type": type }).end(body);
      });
      await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
      site.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}`;
      await use(site);
      server.close();
      rmSync(folder, { recursive: true });
    },
    { scope: "worker" },
  ],
  baseURL: ({ site }, use) => use(site.url),

  // No test may meet an uncaught error, or a request for anything but the site.
  strays: [
    async ({ context, site }, use) => {
      const strays: string[] = [];
      context.on("weberror", (error) => strays.push(error.error().message));
      context.on("request", (request) => {
        const url = request.url();
        if (!url.startsWith(site.url) && !/^(blob|data):/.test(url)) strays.push(url);
      });
      await use(strays);
      expect(strays).toEqual([]);
    },
    { auto: true },
  ],
});

/** A public test set. Without it the test is skipped, except in CI. */
export function data(name: string): string {
  const path = join(PROJECT, "..", "shared", "data", name);
  test.skip(!existsSync(path) && !process.env.CI, "../shared/data is not here");
  return path;
}

type BuiltIn = { name: string; lesson: string };

/** The parts of the built course, each with its labs. */
export function builtParts(): { heading: string; labs: BuiltIn[] }[] {
  return JSON.parse(readFileSync(join(PROJECT, "workbench/dist/course/index.json"), "utf8"));
}

export const builtLabs = () => builtParts().flatMap(({ labs }) => labs);

/** What a program of the installed package prints. */
export function python(...args: string[]): Promise<string> {
  const env = { ...process.env, XDG_STATE_HOME: test.info().outputDir };
  return new Promise((resolve) =>
    execFile(process.env.PYTHON ?? "python3", args, { env }, (_, out) => resolve(out)),
  );
}

export const shtml = (...args: string[]) => python("-m", "shtml", ...args);

export async function ready(page: Page) {
  await expect(page.locator("#status")).toHaveText("Ready");
}

export async function visit(page: Page, fragment = "") {
  await page.goto(`./${fragment}`);
  await ready(page);
}

export function press(page: Page | Locator, name: string) {
  return page.getByRole("button", { name, exact: true }).last().click();
}

export function choose(page: Page, name: string) {
  return page.getByRole("radio", { name, exact: true }).check();
}

export const prompt = (page: Page) => page.locator("#input .cm-content");
export const frame = (page: Page) => page.frameLocator("#page");

/** Click on an element of the page. The click lands on the layer over its frame. */
export async function clickOn(element: Locator) {
  await element.page().locator("#page-view").hover();
  await element.click({ force: true });
}

export async function send(page: Page, code: string) {
  await prompt(page).fill(code);
  await press(page, "Run");
}

/** The output of the latest input, once it has finished. */
export async function output(page: Page): Promise<Locator> {
  const entry = page.locator(".entry").last();
  await expect(entry).toHaveAttribute("aria-busy", "false");
  return entry.locator("> :not(.typed)").last();
}

export async function run(page: Page, code: string): Promise<Locator> {
  await send(page, code);
  return output(page);
}

export const answer = (page: Page) => page.locator("#answer .cm-content");

export async function write(page: Page, code: string) {
  await answer(page).press("ControlOrMeta+a");
  await page.keyboard.insertText(code);
}

/** The score. */
export async function check(page: Page): Promise<Locator> {
  await press(page, "Check");
  await expect(page.locator("#verdicts")).toHaveAttribute("aria-busy", "false", {
    timeout: 90_000,
  });
  return page.locator("#score");
}

export async function openLab(page: Page, id: string, language = "Python") {
  await page.goto(`./#lab=${id}`);
  await expect(page.locator("#lab-name")).toHaveText(id.replace(".lab", ""));
  await choose(page, language);
}

export async function downloaded(page: Page, button: string): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  const path = test.info().outputPath("downloads", file.suggestedFilename());
  await file.saveAs(path);
  return path;
}
