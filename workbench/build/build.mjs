// Builds the site in dist/: `node build.mjs PYTHON`, where that PYTHON has shtml installed.

import { execFileSync } from "node:child_process";
import {
  appendFileSync,
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadPyodide } from "pyodide";
import { build } from "vite";

const here = import.meta.dirname;
const root = join(here, "..");
const site = join(root, "dist");
// A new name for each build, so that no browser's cache mixes two of them.
const runtime = `assets/python-${Date.now().toString(36)}/`;
const inRuntime = (name) => join(site, runtime, name);

const RUNTIME_LICENCES = `
## Pyodide (MPL-2.0), with CPython (PSF-2.0)

Its source is at https://github.com/pyodide/pyodide. Each Python library has its licence beside it,
in library.zip. shtml's is MIT.
`;

async function buildPython(python) {
  const stage = mkdtempSync(join(tmpdir(), "shtml-"));
  execFileSync(python, [join(here, "gather.py"), stage, site], { stdio: "inherit" });
  const pyodide = await loadPyodide();
  pyodide.mountNodeFS("/stage", stage);
  pyodide.mountNodeFS("/out", inRuntime(""));
  pyodide.runPython(readFileSync(join(here, "precompile.py"), "utf8"));
  rmSync(stage, { recursive: true });

  for (const name of ["pyodide.asm.wasm", "pyodide.asm.mjs", "pyodide-lock.json"]) {
    const served = name.replace(".mjs", ".js"); // Not every host knows that .mjs is JavaScript.
    copyFileSync(join(root, "node_modules", "pyodide", name), inRuntime(served));
  }
}

async function buildShell() {
  const counted = ["pyodide.asm.wasm", "library.zip", "shtml.zip"];
  const bytes = counted.reduce((sum, name) => sum + statSync(inRuntime(name)).size, 0);
  await build({
    root,
    base: "./",
    logLevel: "error",
    define: { RUNTIME: JSON.stringify(runtime), RUNTIME_BYTES: bytes },
    worker: { format: "es" },
    build: { emptyOutDir: false, modulePreload: false, license: { fileName: "licences.txt" } },
  });
  appendFileSync(join(site, "licences.txt"), RUNTIME_LICENCES);
}

rmSync(join(site, "assets"), { recursive: true, force: true });
mkdirSync(inRuntime(""), { recursive: true });
await buildPython(process.argv[2]);
await buildShell();
