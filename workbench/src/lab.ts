// One lab: its brief, the student's answer, and what the checker says.

import { linkTo } from "./address";
import { AnswerEditor } from "./answer";
import type { Checker } from "./checker";
import { type Check, checkOf, checksOf, onChecks, saveCheck, uncreditedFailures } from "./checks";
import type { Course } from "./course";
import { byId, clearNotice, download, make, notice, onFile, toDom, type View } from "./dom";
import { LANGUAGES, languageChoice, type Suffix, underline } from "./editor";
import { offerHints, offerNoHints } from "./hints";
import { chooseCourseLanguage, courseLanguage, noteStop } from "./learner";
import { type Step, stepAfter } from "./outline";
import type { Lab, Version } from "./packed";
import { addControls } from "./player";
import { renderProse, withCodeSpans } from "./sheet/prose";
import { recall, remember } from "./store";

/** A check that has no result: it is waiting or running, or else it ended in an `error`. */
type Attempt = { source: string; isRunning: boolean; views: View[]; error?: string };

export class LabView {
  onTry = (_suffix: Suffix, _filename: string, _source: string) => {};

  private lab!: Lab;
  private next?: Step;
  private suffix!: Suffix;
  private wanted = ""; // The id of the lab that was last asked for.
  private answer = new AnswerEditor();
  private attempts = new Map<string, Attempt>(); // The latest for each lab and language.
  private nowChecking = ""; // In words.
  private shownViews: View[] = [];

  constructor(
    private checker: Checker,
    private course: Course,
  ) {
    const { answer } = this;
    byId("check").onclick = answer.onCheck = () => this.check();
    byId("download").onclick = () => download(this.version.filename, answer.source);
    byId("download-lab").onclick = () => this.downloadLab();
    byId("try").onclick = () => this.onTry(this.suffix, this.version.filename, answer.source);
    byId("reset").onclick = () => answer.replace(this.version.starter, "The starter is back.");
    byId("choose-answer").onclick = () => byId("answer-file").click();
    byId("lab-tabs").onchange = () => showTab(byId<HTMLInputElement>("see-results").checked);
    onFile(byId("answer-file"), (file) => this.openFile(file));
    answer.onChange = () => {
      remember(`language:${this.lab.id}`, this.suffix);
      this.showResult();
    };
    onChecks(() => this.lab && this.showResult());
  }

  async open(id: string) {
    this.wanted = id;
    byId("lab").inert = id !== this.lab?.id; // Nothing is typed into the last lab by mistake.
    const lab = await this.course.lab(id);
    if (id !== this.wanted) return;
    byId("lab").inert = false;
    noteStop({ kind: "lab", id });
    const offered = Object.keys(lab.versions) as Suffix[];
    const usual = recall(`language:${id}`, courseLanguage());
    const suffix = offered.includes(usual) ? usual : offered[0];
    if (id === this.lab?.id && lab.digest === this.lab.digest && suffix === this.suffix) return;
    this.lab = lab;
    this.next = undefined;
    byId("lab-name").textContent = lab.name;
    byId("lab-title").textContent = lab.title;
    byId("brief").scrollTop = 0;
    Object.assign(byId("to-lesson"), { href: linkTo({ kind: "lesson", id }), hidden: !lab.lesson });
    this.offerLanguages(suffix);
    const outline = await this.course.outline();
    if (lab !== this.lab) return;
    this.next = stepAfter(outline, { kind: "lab", id });
    this.showResult();
  }

  private get key() {
    return `${this.lab.id}:${this.lab.digest}:${this.suffix}`;
  }

  private get version() {
    return this.lab.versions[this.suffix] as Version;
  }

  private get packedName() {
    const { id, name } = this.lab;
    return id === name ? `${name}.lab` : id;
  }

  /** The check of the answer as it stands. */
  private get presentCheck(): Check | undefined {
    return checkOf(this.lab, this.suffix, this.answer.source);
  }

  /** Failing that, the latest. */
  private get bestCheck(): Check | undefined {
    return this.presentCheck ?? checksOf(this.lab, this.suffix)[0];
  }

  private offerLanguages(suffix: Suffix) {
    const offered = Object.keys(this.lab.versions) as Suffix[];
    languageChoice(byId("lab-language"), offered, suffix, (chosen) => {
      chooseCourseLanguage(chosen);
      remember(`language:${this.lab.id}`, chosen);
      this.speak(chosen);
    });
    this.speak(suffix);
  }

  private speak(suffix: Suffix) {
    this.suffix = suffix;
    this.answer.open(this.lab, suffix);
    this.showBrief();
    this.showResult();
    this.offerHints();
    const isBegun = this.answer.source !== this.version.starter;
    showTab(this.attempts.has(this.key) || Boolean(isBegun ? this.bestCheck : this.presentCheck));
  }

  private async showBrief() {
    const { lab, version } = this;
    const rules = version.rules.map((rule) => make("li", {}, ...withCodeSpans(rule)));
    const drawing = version.drawing && make("pre", {}, version.drawing);
    const files = `${shellWord(version.filename)} --lab ${shellWord(this.packedName)}`;
    byId("brief-text").replaceChildren(...briefView(version));
    byId("lab-picture").replaceChildren(drawing);
    byId("rules").replaceChildren(make("ul", {}, ...rules));
    byId("lab-command").textContent = `shtml lab check ${files}`;
    // The brief is whole without a finer picture, and a hint tells of any error.
    const extras = await this.course.extras(lab).catch(() => null);
    if (!extras?.picture || version !== this.version) return;
    byId("lab-picture").replaceChildren(toDom(extras.picture));
  }

  private offerHints() {
    const { lab, suffix, version } = this;
    const hints = async () => version.hints ?? (await this.course.extras(lab)).hints[suffix] ?? [];
    const failed = this.bestCheck?.result.failed ?? uncreditedFailures(lab) ?? [];
    const repairs = this.presentCheck?.result.repairs ?? {};
    offerHints(lab, suffix, hints, { failed, repairs });
    if (version.hints?.flat().length === 0 && !Object.keys(repairs).length) offerNoHints();
  }

  private async downloadLab() {
    try {
      download(this.packedName, await this.course.packed(this.lab));
    } catch (error) {
      notice((error as Error).message);
    }
  }

  async openFile(file: File) {
    const { lab } = this;
    clearNotice("file");
    byId("saved").textContent = `Opening ${file.name}…`;
    try {
      const read = await this.checker.readAnswer(file);
      if (lab !== this.lab) throw new Error(`${file.name} was not opened, as you left its lab.`);
      byId("saved").textContent = "";
      if (!lab.versions[read.suffix]) {
        throw new Error(`This lab has no ${LANGUAGES[read.suffix].name} version.`);
      }
      const isAstray = read.lab && ![lab.id, lab.name].includes(read.lab);
      if (isAstray && !confirm(`${file.name} is for the lab ${read.lab}. Open it here?`)) return;
      if (read.suffix !== this.suffix) this.offerLanguages(read.suffix);
      this.answer.replace(read.source, `Opened ${file.name}`);
    } catch (error) {
      byId("saved").textContent = "";
      notice((error as Error).message, "file");
    }
  }

  private async check() {
    const { lab, suffix, key } = this;
    const { source } = this.answer;
    showTab(true);
    byId("lab").scrollTop = 0; // On a small screen, the results are above the editor.
    const earlier = this.attempts.get(key);
    if (earlier?.source === source && !earlier.error) return; // It is under way, and says so.

    const attempt: Attempt = { source, isRunning: false, views: [] };
    const onStart = () => {
      if (this.attempts.get(key) !== attempt) throw new Error("A later check took its place.");
      attempt.isRunning = true;
      this.nowChecking = `${lab.name} in ${LANGUAGES[suffix].name}`;
      this.showResult();
    };
    const onVerdict = (view: View) => {
      attempt.views.push(view);
      this.showResult();
    };
    this.attempts.set(key, attempt);
    this.showResult();
    try {
      const job = { lab, suffix, source, packed: await this.course.packed(lab) };
      const result = await this.checker.check(job, onStart, onVerdict).finally(() => {
        this.nowChecking = "";
      });
      await saveCheck(lab, { source, suffix, digest: lab.digest, result });
      if (this.attempts.get(key) === attempt) this.attempts.delete(key);
      if (key === this.key) this.offerHints();
    } catch (error) {
      attempt.error = (error as Error).message;
    }
    this.showResult();
  }

  /** Show all that is known of the answer as it stands. */
  private showResult() {
    const { key, presentCheck, bestCheck } = this;
    if (this.attempts.get(key)?.error && this.attempts.get(key)?.source !== this.answer.source) {
      this.attempts.delete(key);
    }
    const attempt = this.attempts.get(key);
    const score = attempt ? [this.aboutAttempt(attempt)] : this.aboutCheck(bestCheck);
    const isOutdated = !attempt && bestCheck !== presentCheck;
    if (make("p", {}, ...score).textContent !== byId("score").textContent) {
      byId("score").replaceChildren(...score); // A screen reader says it each time.
    }
    byId("results").classList.toggle("outdated", isOutdated);
    byId("verdicts").ariaBusy = String(Boolean(attempt && !attempt.error));
    this.showVerdicts(attempt?.views ?? bestCheck?.result.views ?? []);
    if (presentCheck) underline(this.answer.view, presentCheck.result.marks);
  }

  private aboutAttempt(attempt: Attempt): string {
    if (attempt.error) return `${attempt.error} Your answer is as you left it.`;
    if (attempt.isRunning || !this.nowChecking) return "Checking…";
    return `Waiting for the check of ${this.nowChecking}. Stop ends that one, and begins this.`;
  }

  private aboutCheck(check: Check | undefined): (Node | string)[] {
    const { lab, next } = this;
    if (!check) {
      const failed = uncreditedFailures(lab);
      if (!failed) return ["Press Check, and the results will be here."];
      const score = `${lab.tasks.length - failed.length} of ${lab.tasks.length}`;
      return [`At an earlier check, ${score} passed. Press Check to see how this text does.`];
    }
    const score = check.result.text.split("\n").at(-1) ?? "";
    if (check !== this.presentCheck) {
      const what = check.digest === lab.digest ? "text" : "version of this lab";
      return [`For an earlier ${what}, ${score} Press Check again.`];
    }
    if (check.result.failed.length || !next) return [score];
    return [score, " ", make("a", { href: linkTo(next) }, `Next: ${next.title}`)];
  }

  /** Verdicts that are shown already stay as they are, so that a player keeps its place. */
  private showVerdicts(views: View[]) {
    const list = byId("verdicts");
    if (this.shownViews.some((view, at) => view !== views[at])) list.replaceChildren();
    for (const view of views.slice(list.children.length)) {
      addControls(list.appendChild(toDom(view)) as Element);
    }
    this.shownViews = [...views];
  }
}

function briefView({ brief }: Version): Node[] {
  if (typeof brief === "string") return [renderProse(brief)];
  return brief.map(({ text, isLaidOut }) => make(isLaidOut ? "pre" : "p", {}, text));
}

function showTab(isResults: boolean) {
  byId<HTMLInputElement>(isResults ? "see-results" : "see-brief").checked = true;
  byId("results").hidden = !isResults;
  byId("brief").hidden = isResults;
}

/** A file's name, quoted if a shell would read more into it. */
function shellWord(name: string): string {
  if (/^[\p{L}\d_.-]+$/u.test(name)) return name;
  if (!/["$`\\!]/.test(name)) return `"${name}"`; // Windows's cmd knows only these quotes.
  return `'${name.replaceAll("'", "'\\''")}'`;
}
