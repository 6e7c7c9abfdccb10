import { execSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Page } from "@playwright/test";
import {
  answer,
  builtLabs,
  check,
  choose,
  data,
  downloaded,
  expect,
  openLab,
  PROJECT,
  press,
  run,
  shtml,
  test,
  visit,
  write,
} from "./support";

const STORED = join(PROJECT, "tests", "stored");
const LANGUAGES = { ".py": "Python", ".hy": "Hy", ".scm": "Scheme" };

// A check takes seconds, so only a sample is run unless this is set.
const IS_EXHAUSTIVE = Boolean(process.env.SHTML_ALL_ANSWERS);
const SAMPLED_ANSWERS = [
  "second is cdr alone", // A wrong value, beside tasks that pass.
  "length by a loop, which the brief bans", // A broken rule.
  "global counter never reset", // State that is kept between calls.
  "for loops, helpers left as todo; debugging prints", // A pass, with a remark.
  "assigns into the tuple", // An error.
  "factorial's base case is n == 1", // A recursion without end.
  "enqueue arguments reversed", // A lab that loads pages.
  "else in cond", // An error in Hy.
  "quasiquote with splicing", // A pass in Hy.
];
const SAMPLED_MODELS = [
  ["map-filter-fold", "Scheme"], // These two take a function as an argument.
  ["fold", "Scheme"],
  ["queue", "Hy"],
  ["feed", "Python"],
  ["templates", "Hy"], // In these two, the tasks are macros.
  ["templates", "Scheme"],
];

const solution = (lab: string, language = "Python") =>
  shtml("lab", "solution", lab, `--${language.toLowerCase()}`);

/** Each task's verdict with its failing input, and the score, as the terminal has them. */
async function expectVerdictsOfTheCommand(page: Page, code: string, suffix: string, what: string) {
  const lab = await page.locator("#lab-name").innerText();
  const packed = join(PROJECT, "workbench", "dist", "course", `${lab}.lab`);
  const file = test.info().outputPath(`answer${suffix}`);
  writeFileSync(file, code);
  const told = shtml("lab", "check", file, "--lab", packed);
  await write(page, code);
  const score = await (await check(page)).innerText();
  const headings = await page.locator(".verdict:not(.note) > p").allTextContents();
  const expected = (await told).match(/^([✓✗] .*|\d+ of \d+ passed)/gm);
  expect.soft([...headings, score.replace(/\..*/s, "")], what).toEqual(expected);
}

/** Look at a lab's card in the list, and come back. */
async function expectCard(page: Page, lab: string, state: string) {
  await page.getByRole("link", { name: "Course", exact: true }).click();
  const card = page.locator(".cards a", { has: page.getByText(lab, { exact: true }) });
  await expect(card.locator(".state")).toHaveText(state);
  await card.click();
}

test("the shared answers get the verdicts of shtml lab check", async ({ page }) => {
  test.setTimeout(IS_EXHAUSTIVE ? 2_400_000 : 400_000);
  const all = JSON.parse(readFileSync(data("answers.json"), "utf8"));
  const sample = all.filter(({ what }: { what: string }) => SAMPLED_ANSWERS.includes(what));
  expect(sample).toHaveLength(SAMPLED_ANSWERS.length);
  const answers = IS_EXHAUSTIVE ? all : sample;
  for (const { lab, suffix, code, what } of answers) {
    await openLab(page, lab, LANGUAGES[suffix as ".py"]);
    await expectVerdictsOfTheCommand(page, code, suffix, what);
  }
});

test("so do answers that never end, or that bring Python down", async ({ page }) => {
  test.setTimeout(600_000);
  const model = await solution("pairs");
  const bodies = [
    "while True: pass",
    "return sum(range(10**12))",
    "return sum(map(second, [items]))",
    "import os; os._exit(0)",
  ];
  await openLab(page, "pairs");
  for (const body of bodies) {
    const code = `${model}\n\ndef swap(items):\n    ${body.replace("second", "swap")}\n`;
    await expectVerdictsOfTheCommand(page, code, ".py", body);
  }
  await expectVerdictsOfTheCommand(page, `${model}\nsum(range(10**12))\n`, ".py", "at the top");
});

test("every model answer passes, and the list shows it", async ({ page }) => {
  test.setTimeout(IS_EXHAUSTIVE ? 1_800_000 : 300_000);
  await visit(page, "#labs");
  await expect(page.locator("#built-in b")).toHaveCount(builtLabs().length);
  const labs = await page.locator("#built-in b").allInnerTexts();
  const all = labs.flatMap((lab) => Object.values(LANGUAGES).map((language) => [lab, language]));
  const models = IS_EXHAUSTIVE ? all : SAMPLED_MODELS;
  for (const [lab, language] of models) {
    await openLab(page, lab, language);
    await write(page, await solution(lab, language));
    await expect
      .soft(await check(page), `${lab} in ${language}`)
      .toHaveText(/^(\d+) of \1 passed/, { timeout: 100 });
  }
  await page.getByRole("link", { name: "Course", exact: true }).click();
  await expect(page.getByText("✓ Done")).toHaveCount(new Set(models.map(([lab]) => lab)).size);
});

test("Done belongs to the text that passed, in its language", async ({ page }) => {
  page.on("dialog", (dialog) => dialog.accept());
  const score = page.locator("#score");
  const passed = /^4 of 4 passed. Next: /;
  await openLab(page, "pairs");
  await write(page, await solution("pairs"));
  await expect(await check(page)).toHaveText(passed);
  await choose(page, "Scheme");
  await expect(await check(page)).toHaveText("0 of 4 passed.");
  await choose(page, "Python");
  await page.reload();
  await expect(score).toHaveText(passed);
  await expect(page.locator(".verdict.passed").first()).toBeVisible();
  await expectCard(page, "pairs", "✓ Done in Python");

  await write(page, "def swap(items): return items");
  await expect(score).toHaveText("For an earlier text, 4 of 4 passed. Press Check again.");
  await expectCard(page, "pairs", "0 of 4 in Scheme");
  await expect(await check(page)).toHaveText("0 of 4 passed.");
  await answer(page).press("ControlOrMeta+z");
  await expect(score).toHaveText(passed);
  await expectCard(page, "pairs", "✓ Done in Python");

  await press(page, "Start again");
  await expectCard(page, "pairs", "0 of 4 in Scheme");
});

test("a check waits for another lab's, and outlasts its Stop", async ({ page }) => {
  await openLab(page, "pairs");
  await write(page, "sum(range(10**12))\n".repeat(5));
  await press(page, "Check");
  await openLab(page, "i-to-b");
  await write(page, "def i_to_b(t): return [*map(i_to_b, [t])]");
  await press(page, "Check");
  await expect(page.locator("#score")).toContainText("Waiting for the check of pairs in Python");
  await press(page, "Stop");
  await expect(page.locator("#score")).toHaveText("0 of 1 passed.");
  await expect(page.locator("#verdicts")).toContainText("leads to the very same call again");
  await openLab(page, "pairs");
  await expect(page.locator("#score")).toContainText("Stopped.");
});

test("an answer that fills the memory is told so", async ({ page }) => {
  await openLab(page, "i-to-b");
  await write(page, "def i_to_b(t): return [*map(i_to_b, [t + t])]");
  await expect(await check(page)).toHaveText("0 of 1 passed.");
  await expect(page.locator("#verdicts")).toContainText("ran out of memory on line 1");
});

test("a finding is underlined until the text changes, and its repair is the last hint", async ({
  page,
}) => {
  await openLab(page, "pairs", "Scheme");
  const model = await solution("pairs", "Scheme");
  await write(page, `;; 🌳\n${model.replace("(* n ", "(+ n ")}`);
  await expect(await check(page)).toHaveText("3 of 4 passed.");
  const marks = page.locator("#answer .cm-fault");
  await expect(marks).toHaveText([/^\(?\+/]);
  await expect(page.locator("#verdicts")).not.toContainText("(* n ");
  for (let asked = 0; asked < 6; asked++) await page.locator("#hint").click();
  await expect(page.locator("#hints pre")).toContainText("(* n ");
  await write(page, model);
  await expect(marks).toHaveCount(0);
});

test("a failure opens the player at the wrong call, and the hints go by the task", async ({
  page,
}) => {
  await openLab(page, "size-and-depth");
  await expect(page.locator("#lab-picture svg")).toBeVisible();
  await write(page, (await solution("size-and-depth")).replace("max(", "min("));
  await expect(await check(page)).toHaveText("1 of 2 passed.");
  await expect(page.locator(".captions > :visible")).toContainText("the first call to go wrong");
  await expect(page.locator(".line.now")).toContainText("min(");
  await press(page, "Hint");
  await expect(page.locator("#hints")).toContainText(/Hint 1 of \d, for depth/);
  await press(page, "Try in the REPL");
  await expect(page.locator("#cells .typed")).toContainText("def size(");
  await page.reload();
  await press(page, "Run all");
  await expect(await run(page, 'size(("p", "a"))')).toHaveText("2");
});

test("work survives a reload and a second tab, in each language", async ({ page, context }) => {
  await openLab(page, "pairs", "Hy");
  await write(page, ";; one");
  await page.reload();
  await expect(answer(page)).toHaveText(";; one");
  const other = await context.newPage();
  await openLab(other, "pairs", "Hy");
  await answer(other).press("End");
  await other.keyboard.type(" two");
  await expect(answer(page)).toHaveText(";; one two");
  await choose(page, "Scheme");
  await expect(answer(page)).toContainText("(define");
  await choose(page, "Hy");
  await expect(answer(page)).toHaveText(";; one two");
});

test("undo in one tab leaves the other's typing", async ({ page, context }) => {
  const other = await context.newPage();
  await openLab(other, "pairs", "Hy");
  await write(other, ";; ");
  await openLab(page, "pairs", "Hy");
  await answer(page).press("End");
  await page.keyboard.insertText("one");
  await expect(answer(other)).toHaveText(";; one");
  await answer(other).press("End");
  await other.keyboard.type(" two");
  await expect(answer(page)).toHaveText(";; one two");
  await answer(page).press("ControlOrMeta+z");
  await answer(page).press("ControlOrMeta+z");
  await expect(answer(page)).toHaveText(";; two");
  await expect(answer(other)).toHaveText(";; two");
});

test("work that was saved in format 1 opens", async ({ page }) => {
  await page.addInitScript(() => {
    localStorage.setItem("shtml:1:/course/week-1/:answer:pairs:scm", '";; é\\n(mine)"');
    localStorage.setItem("shtml:1:/course/week-1/:language:pairs", '"scm"');
    localStorage.setItem("shtml:1:/course/week-1/:failed:pairs", '["swap"]');
    localStorage.setItem("shtml:1:/course/week-1/:failed:i-to-b", "[]");
  });
  await page.goto("./#labs");
  await expect(page.getByRole("link", { name: /i-to-b 1 of 1 at an earlier check/ })).toBeVisible();
  await page.getByRole("link", { name: /pairs 3 of 4 at an earlier check/ }).click();
  await expect(page.locator("#hint-task")).toHaveValue("swap");
  await expect(answer(page).locator(".cm-line")).toHaveText([";; é", "(mine)"]);
});

test("a browser that will not save says so, and keeps the text meanwhile", async ({ page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await openLab(page, "pairs");
  await write(page, "# mine");
  await expect(page.getByRole("alert")).toContainText("Download it");
  await choose(page, "Hy");
  await choose(page, "Python");
  await expect(answer(page)).toHaveText("# mine");
});

test("a download is graded, and a file from Notepad opens", async ({ page }) => {
  const model = await solution("i-to-b", "Scheme");
  await openLab(page, "i-to-b");
  const buffer = Buffer.from(`\ufeff${model.replaceAll("\n", "\r\n")}`, "utf16le");
  await page
    .locator("#answer-file")
    .setInputFiles({ name: "lab_i_to_b.scm.txt", mimeType: "text/plain", buffer });
  await expect(answer(page)).toContainText("(define");
  const file = await downloaded(page, "Download");
  expect(readFileSync(file, "utf8")).toBe(model);
  expect(await shtml("lab", "grade", "i-to-b", dirname(file))).toContain("1/1  lab_i_to_b.scm");
});

test("an instructor's lab is added by copying it in", async ({ page, site }) => {
  const [own, labs] = [join(STORED, "lab.py"), join(site.folder, "labs")];
  await shtml("lab", "pack", own, "-o", join(labs, "week 3.lab"));
  copyFileSync(own, join(labs, "unpacked.lab"));
  writeFileSync(join(labs, "index.txt"), "\ufeffweek 3.lab\r\nabsent.lab\r\nunpacked.lab\r\n");
  await page.goto("./#labs");
  await expect(page.locator("#assigned .wrong")).toHaveText([
    /absent.lab is not on/,
    /not a packed lab/,
  ]);
  await page.locator("#assigned a").click();
  await expect(page.locator("#brief-text")).not.toBeEmpty();
  await press(page, "Hint");
  await expect(page.locator("#hints")).toContainText("Every case returns a list.");
  await write(page, await solution(own));
  await expect(await check(page)).toHaveText(/^(\d+) of \1 passed/);

  const folder = dirname(await downloaded(page, "Download"));
  await choose(page, "Brief");
  await downloaded(page, "Download the lab");
  const command = await page.locator("#lab-command").innerText();
  expect(command).toBe('shtml lab check lab_leaves.py --lab "week 3.lab"');
  const env = { ...process.env, XDG_STATE_HOME: test.info().outputDir };
  const typed = `"${process.env.PYTHON ?? "python3"}" -m ${command}`;
  expect(execSync(typed, { cwd: folder, env, encoding: "utf8" })).toContain("1 of 1 passed.");

  await shtml("lab", "pack", own, "-o", join(labs, "week 3.lab"));
  await expectCard(page, "leaves", "✓ Done in Python");
  copyFileSync(join(STORED, "packed.lab"), join(labs, "week 3.lab"));
  await expectCard(page, "leaves", "Changed since its check");
  await expect(page.locator("#score")).toContainText("For an earlier version of this lab");
  writeFileSync(join(labs, "index.txt"), "");
});

test("released labs are listed and read without Python", async ({ page, context, site }) => {
  await context.route("**/pyodide.asm.*", () => {}); // It never arrives.
  const labs = join(site.folder, "labs");
  for (const name of ["packed.lab", "homework.lab"]) {
    copyFileSync(join(STORED, name), join(labs, name));
  }
  const index = "\ufeff# note\r\npacked.lab \r\n\r\nhomework.lab\r\npacked.lab";
  writeFileSync(join(labs, "index.txt"), index, "utf16le");
  await page.goto("./#lab=packed.lab");
  await expect(page.locator("#brief-text > *")).toHaveText([/^Write leaves/, /^\('p'/, /┌─┴─┐/]);
  await expect(page.locator("#rules li")).toHaveText(["In leaves: use recursion.", /^A tuple/]);
  await expect(answer(page)).toContainText("# shtml lab: packed.labfrom shtml.labs import todo");
  await expect(page.locator("#explore")).toBeHidden();

  await shtml("lab", "pack", join(STORED, "lab.py"), "-o", join(labs, "new.lab"));
  await page.goto("./#lab=new.lab");
  await expect(answer(page)).toContainText("# shtml lab: new.lab");
  await press(page, "Hint");
  await expect(page.locator("#hints")).toContainText("Every case returns a list.");

  await page.goto("./#lab=absent.lab");
  await expect(page.getByRole("alert")).toContainText("absent.lab is not on the site");
  await expect(page.locator("#assigned b")).toHaveText(["leaves", "homework"]);
  await page.getByRole("link", { name: /homework/ }).click();
  await expect(page.locator("#brief-text")).toHaveText(
    "Write each function by recursion on its list.",
  );
  await expect(answer(page)).toContainText("(define (total numbers)");

  await openLab(page, "crawl", "Hy");
  await expect(page.locator("#brief-text code", { hasText: "extract-urls" })).not.toHaveCount(0);
  await expect(page.locator("#brief-text .session").first()).toContainText("(");
  await expect(page.locator("#rules")).toContainText("In crawl");
  await expect(page.locator("#status")).not.toHaveText("Ready");
  writeFileSync(join(labs, "index.txt"), "");
});

test("a replaced text comes back at once, and after a reload", async ({ page }) => {
  page.on("dialog", (dialog) => dialog.accept());
  await openLab(page, "pairs");
  await write(page, "# mine");
  await press(page, "Start again");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(answer(page)).toHaveText("# mine");

  const buffer = Buffer.from("# opened");
  await page
    .locator("#answer-file")
    .setInputFiles({ name: "a.py", mimeType: "text/plain", buffer });
  await expect(answer(page)).toHaveText("# opened");
  await expect(answer(page)).toBeFocused();
  await press(page, "Start again");
  await page.reload();
  await expect(answer(page)).toContainText("todo()");
  await answer(page).press("ControlOrMeta+z");
  await expect(answer(page)).toHaveText("# opened");
  await press(page, "Bring back");
  await expect(answer(page)).toHaveText("# mine");
  await press(page, "Bring back");
  await expect(answer(page)).toHaveText("# opened");
});

test("starting again can be undone, and another lab's file is asked about", async ({ page }) => {
  const asked: string[] = [];
  page.on("dialog", (dialog) =>
    asked.push(dialog.message()) > 1 ? dialog.dismiss() : dialog.accept(),
  );
  await openLab(page, "pairs");
  await write(page, "# mine");
  await press(page, "Start again");
  await choose(page, "Hy");
  await choose(page, "Python");
  await answer(page).press("ControlOrMeta+z");
  await expect(answer(page)).toHaveText("# mine");
  const buffer = Buffer.from(await solution("links"));
  await page
    .locator("#answer-file")
    .setInputFiles({ name: "a.py", mimeType: "text/plain", buffer });
  await expect.poll(() => asked[1]).toContain("is for the lab links");
  await expect(answer(page)).toHaveText("# mine");
});

test("what one answer does to the library does not reach the next", async ({ page }) => {
  await openLab(page, "pairs");
  await write(page, "import shtml\nshtml.car = shtml.cdr\n");
  await check(page);
  await write(page, await solution("pairs"));
  await expect(await check(page)).toHaveText(/^4 of 4 passed/);
});
