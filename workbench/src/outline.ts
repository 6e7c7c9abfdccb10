// What a class sees, and in what order: the built-in course, as the instructor's lists arrange it.

import type { Stop } from "./address";
import { CONTENTS, isFileName, type Line } from "./lab-index";
import type { Lesson } from "./lesson/lesson";
import type { Lab } from "./packed";

/** A lab with its lesson, or either one alone. */
export type Unit = { id: string; lesson?: Lesson; lab?: Lab };
/** An error stands where a line or a file was wrong. */
export type Part = { heading: string; units: (Unit | Error)[] };
/** `assigned` is what index.txt names, and contents.txt gives no place to. */
export type Outline = { assigned: (Unit | Error)[]; parts: Part[] };

type Lists = { index: Line[]; contents: Line[] };

/** `open` gives the unit for a built-in name or for a file. */
export async function arrange(
  builtIn: Part[],
  { index, contents }: Lists,
  open: (id: string) => Promise<Unit>,
): Promise<Outline> {
  const files = new Set(index.map(({ text }) => text));
  const names = new Set([...files, ...unitsIn(builtIn).map(({ id }) => id)]);
  const unplaced = [...files].filter((file) => !contents.some(({ text }) => text === file));

  async function unitOn(line: Line): Promise<Unit> {
    const first = contents.find(({ text }) => text === line.text);
    if (first !== line) throw new Error(`${line.text} is on line ${first?.number} already`);
    if (names.has(line.text) || isFileName(line.text)) return open(line.text);
    throw new Error(unknownName(line.text, [...names]));
  }

  const unitOrError = (line: Line) =>
    unitOn(line).catch((error) => new Error(`${CONTENTS}, line ${line.number}: ${error.message}`));
  const chosen = underHeadings(contents).map(async ({ heading, lines }) => {
    return { heading, units: await Promise.all(lines.map(unitOrError)) };
  });
  return {
    assigned: await Promise.all(unplaced.map((file) => open(file).catch((error: Error) => error))),
    parts: contents.length ? await Promise.all(chosen) : builtIn,
  };
}

/** Lines that come before any heading have an empty one. */
function underHeadings(contents: Line[]): { heading: string; lines: Line[] }[] {
  const groups: { heading: string; lines: Line[] }[] = [];
  for (const line of contents) {
    if (line.text.endsWith(":")) groups.push({ heading: line.text.slice(0, -1), lines: [] });
    else if (groups.length === 0) groups.push({ heading: "", lines: [line] });
    else groups[groups.length - 1].lines.push(line);
  }
  return groups;
}

function unknownName(text: string, names: string[]): string {
  const plain = text.toLowerCase().replace(/[_ ]/g, "-");
  const near = names.find((name) => name.startsWith(plain) || plain.startsWith(name));
  const advice = near ? `Did you mean ${near}?` : "If it is a heading, end it with a colon.";
  return `“${text}” is not a built-in lab, a .lab file or a .md file. ${advice}`;
}

export function isUnit(each: Unit | Error): each is Unit {
  return !(each instanceof Error);
}

export function unitsIn(parts: Part[]): Unit[] {
  return parts.flatMap(({ units }) => units.filter(isUnit));
}

/** A lesson or a lab, with the words for a link to it. */
export type Step = Stop & { title: string };

export function stepsOf({ id, lesson, lab }: Unit): Step[] {
  const steps: Step[] = [];
  if (lesson) steps.push({ kind: "lesson", id, title: lesson.title });
  if (lab) steps.push({ kind: "lab", id, title: lab.name });
  return steps;
}

/** What comes after a lesson or a lab. The instructor's assignments lead only to one another. */
export function stepAfter(outline: Outline, { kind, id }: Stop): Step | undefined {
  for (const units of [outline.assigned.filter(isUnit), unitsIn(outline.parts)]) {
    const steps = units.flatMap(stepsOf);
    const at = steps.findIndex((step) => step.kind === kind && step.id === id);
    if (at >= 0) return steps[at + 1];
  }
  return undefined;
}
