// The site's files. Those of the build are downloaded once in a tab's life, so that it outlives a
// redeploy. They are also kept in the browser's cache, for visits with no network.

import { gunzipped } from "./gzip";
import { CONTENTS, isFileName, LAB_INDEX, type Line, linesIn, pathOf } from "./lab-index";

declare const BUILD_FOLDER: string; // Each build has a new one. Every file in it is gzipped.
declare const BUILD_FILES: Record<string, number>; // Their names, and their sizes in bytes.

/** What a worker needs, still gzipped. */
export type Runtime = Record<(typeof RUNTIME_FILES)[number], Blob>;

const RUNTIME_FILES = ["worker.js", "pyodide.asm.wasm", "library.zip", "shtml.zip"] as const;
const SERVER_ERROR = 500;

// Courses on one host share their caches, so each name begins with the site's own folder.
const HOME = new URL(".", location.href).href;
const CACHE_PREFIX = `shtml ${HOME} `;
const BUILD_CACHE = CACHE_PREFIX + BUILD_FOLDER;
const LABS_CACHE = `${CACHE_PREFIX}labs`;

const downloads = new Map<string, Promise<Blob>>();
const bytesArrived = new Map<string, number>();
const arrivals = new EventTarget();
let hasBegunKeeping = false;

/** A file of the site's own. One that the instructor added is asked for again each time. */
export async function fetched(path: string): Promise<Response> {
  if (path in BUILD_FILES) return gunzipped(await buildFile(path));
  const response = await newest(path);
  if (!response.ok) {
    throw new Error(`${decodeURIComponent(path)} is not on the site (${response.status})`);
  }
  return response;
}

/** The lines of one of the instructor's lists. A list that is not there has none. */
export async function instructorsList(path: string): Promise<Line[]> {
  const response = await newest(path).catch(() => undefined);
  return response?.ok ? linesIn(await response.blob()) : [];
}

/** Python's files. `onProgress` is told how much has arrived, from 0 to 1. */
export async function runtime(onProgress: (fraction: number) => void): Promise<Runtime> {
  const total = (size: (name: string) => number) =>
    RUNTIME_FILES.reduce((sum, name) => sum + size(name), 0);
  const needed = total((name) => BUILD_FILES[name]);
  const report = () => onProgress(total((name) => bytesArrived.get(name) ?? 0) / needed);
  arrivals.addEventListener("arrival", report);
  try {
    const files = RUNTIME_FILES.map(async (name) => [name, await buildFile(name)]);
    return Object.fromEntries(await Promise.all(files));
  } finally {
    arrivals.removeEventListener("arrival", report);
    report();
  }
}

/** Get all that is still missing, and keep it for later visits where the browser allows that. */
export function keepForOffline() {
  if (hasBegunKeeping) return;
  hasBegunKeeping = true;
  keepNow();
}

/** The tab works without it, so a failure only leads to another try when the network is back. */
function keepNow() {
  keepEverything().catch((error) => {
    console.warn(`The workbench is not yet kept for use offline: ${error}`);
    addEventListener("online", keepNow, { once: true });
  });
}

async function keepEverything() {
  await Promise.all(Object.keys(BUILD_FILES).map(buildFile));
  const registration = await navigator.serviceWorker?.register("service-worker.js");
  if (!registration) return;
  await keepBuild();
  await keepListedFiles();
}

function buildFile(name: string): Promise<Blob> {
  let file = downloads.get(name);
  if (!file) {
    file = download(name).catch(() => {
      downloads.delete(name);
      throw new Error(`${name} did not download. Check the connection, and reload the page.`);
    });
    downloads.set(name, file);
  }
  return file;
}

async function download(name: string): Promise<Blob> {
  const url = BUILD_FOLDER + name;
  const response = (await cached(url, BUILD_CACHE)) ?? (await fetch(url));
  let bytes = 0;
  const counter = new TransformStream<Uint8Array>({
    transform(chunk, stream) {
      bytes += chunk.length;
      bytesArrived.set(name, bytes);
      arrivals.dispatchEvent(new Event("arrival"));
      stream.enqueue(chunk);
    },
  });
  const content = await new Response(response.body?.pipeThrough(counter)).arrayBuffer();
  // Some hosts answer for a missing file with a page, and call that a success.
  if (content.byteLength !== BUILD_FILES[name]) throw new Error(`${url} is another file.`);
  return new Blob([content]);
}

/** The host's answer, or if the host is out of reach, the copy that was kept. */
async function newest(path: string): Promise<Response> {
  const response = await fetch(path, { cache: "no-cache" }).catch(() => undefined);
  if (response && response.status < SERVER_ERROR) return response;
  const fallback = (await cached(path, LABS_CACHE)) ?? response;
  if (fallback) return fallback;
  throw new Error(`${decodeURIComponent(path)} did not download. Check the connection.`);
}

/** There are no caches over plain http, and a private window may refuse them. */
async function cached(url: string, cacheName: string): Promise<Response | undefined> {
  return globalThis.caches?.match(url, { cacheName }).catch(() => undefined);
}

/** The page is stored last, and older builds are deleted after it. So one build is always whole. */
async function keepBuild() {
  const cache = await caches.open(BUILD_CACHE);
  if (await cache.match(HOME)) return;
  const script = document.querySelector("script[src]")?.getAttribute("src") ?? "";
  const style = document.querySelector("link[rel=stylesheet]")?.getAttribute("href") ?? "";
  const page = await (await fetched("index.html")).text();
  if (!page.includes(script)) return; // There has been a redeploy since this tab was opened.
  for (const name of Object.keys(BUILD_FILES)) {
    await cache.put(BUILD_FOLDER + name, new Response(await buildFile(name)));
  }
  await cache.addAll([script, style]);
  await cache.put(HOME, new Response(page, { headers: { "content-type": "text/html" } }));
  for (const name of await caches.keys()) {
    const isOlderBuild = name.startsWith(CACHE_PREFIX) && name !== BUILD_CACHE;
    if (isOlderBuild && name !== LABS_CACHE) await caches.delete(name);
  }
}

async function keepListedFiles() {
  const cache = await caches.open(LABS_CACHE);
  const assigned = await instructorsList(LAB_INDEX);
  const placed = (await instructorsList(CONTENTS)).filter(({ text }) => isFileName(text));
  const files = new Set([...assigned, ...placed].map(({ text }) => pathOf(text)));
  for (const path of [...files, CONTENTS, LAB_INDEX]) {
    const response = await newest(path);
    if (response.ok) await cache.put(path, response);
    else await cache.delete(path);
  }
}
