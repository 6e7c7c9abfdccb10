// The lessons and labs that there are: the built-in ones, and the instructor's files.

import type { Checker, Extras } from "./checker";
import { loadChecks } from "./checks";
import type { Suffix } from "./editor";
import { CONTENTS, isLessonFile, isWebPage, LAB_INDEX, pathOf, textOf } from "./lab-index";
import { readLesson } from "./lesson/lesson";
import { arrange, type Outline, type Part, type Unit, unitsIn } from "./outline";
import { describe, type Lab, type Packed, readLab } from "./packed";
import { fetched, instructorsList } from "./site";

/** An entry of course/index.json, which spares the list the download of every packed lab. */
type Entry = Packed & { digest: string; extras: Extras };

export class Course {
  private builtIn?: Promise<Part[]>;
  private files = new WeakMap<Lab, Blob>();
  private knownExtras = new WeakMap<Lab, Promise<Extras>>();

  constructor(private checker: Checker) {}

  /** What the class sees, with the labs' saved checks loaded. The lists are read afresh. */
  async outline(): Promise<Outline> {
    const [builtIn, index, contents] = await Promise.all([
      this.builtInParts(),
      instructorsList(LAB_INDEX),
      instructorsList(CONTENTS),
    ]);
    await Promise.all(unitsIn(builtIn).map(({ lab }) => lab && loadChecks(lab)));
    return arrange(builtIn, { index, contents }, (id) => this.unit(id));
  }

  /** A lab has its saved checks loaded. An instructor's file is read afresh: it may be changed. */
  async unit(id: string): Promise<Unit> {
    const builtIn = unitsIn(await this.builtInParts());
    const unit = builtIn.find((each) => each.id === id) ?? (await this.readFile(id));
    if (unit.lab) await loadChecks(unit.lab);
    return unit;
  }

  async lab(id: string): Promise<Lab> {
    const { lab } = await this.unit(id);
    if (!lab) throw new Error(`${id} is a lesson, and has no lab.`);
    return lab;
  }

  /** A language's reference, which is read as a lesson is. */
  async reference(suffix: Suffix): Promise<Unit> {
    const file = await fetched(`course/reference-${suffix}.md`);
    return { id: "reference", lesson: readLesson("reference", await file.text()) };
  }

  /** A lab's packed file. */
  async packed(lab: Lab): Promise<Blob> {
    const file = this.files.get(lab) ?? (await (await fetched(`course/${lab.id}.lab`)).blob());
    this.files.set(lab, file);
    return file;
  }

  /** A lab's picture, and an older file's hints. For an instructor's lab, they wait for Python. */
  extras(lab: Lab): Promise<Extras> {
    let extras = this.knownExtras.get(lab);
    if (!extras) {
      extras = this.packed(lab).then((file) => this.checker.extras(lab, file));
      extras.catch(() => this.knownExtras.delete(lab));
      this.knownExtras.set(lab, extras);
    }
    return extras;
  }

  private builtInParts(): Promise<Part[]> {
    this.builtIn ??= this.readIndex();
    this.builtIn.catch(() => (this.builtIn = undefined));
    return this.builtIn;
  }

  private async readIndex(): Promise<Part[]> {
    const file = await fetched("course/index.json");
    const parts: { heading: string; labs: Entry[] }[] = await file.json();
    return parts.map(({ heading, labs }) => {
      return { heading, units: labs.map((entry) => this.readEntry(entry)) };
    });
  }

  private readEntry(entry: Entry): Unit {
    const lab = describe(entry.name, entry.digest, entry);
    this.knownExtras.set(lab, Promise.resolve(entry.extras));
    return unitOf(lab);
  }

  private async readFile(id: string): Promise<Unit> {
    const file = await (await fetched(pathOf(id))).blob();
    const text = await textOf(file);
    if (isWebPage(text)) throw new Error(`labs/${id} is not on the site`);
    if (isLessonFile(id)) return { id, lesson: readLesson(id, text) };
    const lab = readLab(id, text);
    this.files.set(lab, file);
    return unitOf(lab);
  }
}

function unitOf(lab: Lab): Unit {
  if (!lab.lesson) return { id: lab.id, lab };
  return { id: lab.id, lab, lesson: readLesson(lab.id, lab.lesson) };
}
