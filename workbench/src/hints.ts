// A lab's hints, one at a time, on the task that is chosen.

import { failedTasks, type Lab } from "./course";
import { button, byId, make } from "./dom";

/** Begin afresh, on the first task that failed. */
export function offerHints(lab: Lab) {
  const [list, choice] = [byId("hints"), byId<HTMLSelectElement>("hint-task")];
  let given = 0;
  const hide = () => {
    given = 0;
    list.replaceChildren();
  };
  const giveOne = () => {
    const { label, hints } = lab.tasks[choice.selectedIndex];
    given = Math.min(given + 1, hints.length);
    const told = hints.slice(0, given).map((hint, index) => {
      const heading = make("b", {}, `Hint ${index + 1} of ${hints.length}, for ${label}: `);
      return make("p", {}, heading, hint);
    });
    if (!given) told.push(make("p", {}, `There is no hint for ${label}.`));
    list.replaceChildren(button("Hide", hide), ...told);
    list.scrollTop = list.scrollHeight;
  };
  const failed = failedTasks(lab) ?? [];
  choice.replaceChildren(...lab.tasks.map(({ label }) => new Option(label)));
  choice.selectedIndex = Math.max(
    0,
    lab.tasks.findIndex(({ label }) => failed.includes(label)),
  );
  choice.hidden = lab.tasks.length < 2;
  choice.onchange = hide;
  byId("hint").onclick = giveOne;
  hide();
}
