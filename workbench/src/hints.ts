// A lab's hints, one at a time, on the task that is chosen.

import type { Result } from "./checker";
import { button, byId, make } from "./dom";
import type { Suffix } from "./editor";
import type { Lab } from "./packed";
import { renderProse, withCodeSpans } from "./sheet/prose";

/** Begin afresh, on the first task that failed. A task's repair is its last hint. */
export function offerHints(
  lab: Lab,
  suffix: Suffix,
  hintsByTask: () => Promise<string[][]>,
  { failed, repairs }: Pick<Result, "failed" | "repairs">,
) {
  const list = byId("hints");
  const choice = byId<HTMLSelectElement>("hint-task");
  const taskName = (label: string) => (suffix === "py" ? label.replaceAll("-", "_") : label);
  let given = 0;

  const hide = () => {
    given = 0;
    list.replaceChildren();
  };
  const giveOne = async () => {
    const waiting = make("p", {}, "The hints will be here as soon as Python is free.");
    list.append(waiting);
    try {
      const hints = [...(await hintsByTask())[choice.selectedIndex]];
      if (!waiting.isConnected) return; // The student has gone on to something else.
      const { label } = lab.tasks[choice.selectedIndex];
      if (Object.hasOwn(repairs, label)) hints.push(repairs[label]);
      given = Math.min(given + 1, hints.length);
      list.replaceChildren(button("Hide", hide), ...firstHints(hints, given, taskName(label)));
      list.scrollTop = list.scrollHeight;
    } catch (error) {
      waiting.textContent = (error as Error).message;
    }
  };

  const firstFailed = lab.tasks.findIndex(({ label }) => failed.includes(label));
  choice.replaceChildren(...lab.tasks.map(({ label }) => new Option(taskName(label), label)));
  choice.selectedIndex = Math.max(0, firstFailed);
  choice.hidden = lab.tasks.length < 2;
  choice.onchange = hide;
  byId("hint").onclick = giveOne;
  byId("hint").hidden = false;
  hide();
}

export function offerNoHints() {
  byId("hint").hidden = true;
  byId("hint-task").hidden = true;
}

function firstHints(hints: string[], count: number, task: string): HTMLElement[] {
  if (!hints.length) return [make("p", {}, `There is no hint for ${task}.`)];
  return hints.slice(0, count).map((hint, index) => {
    const heading = make("b", {}, `Hint ${index + 1} of ${hints.length}, for ${task}: `);
    const [words, fenced = ""] = hint.split(/\n(```.*)/s);
    const [prose, ...code] = words.split("\n    "); // An indented part is code.
    const block = code.length ? make("pre", {}, code.join("\n")) : "";
    return make(
      "div",
      {},
      make("p", {}, heading, ...withCodeSpans(prose)),
      block,
      renderProse(fenced),
    );
  });
}
