// The reader's place among a lesson's sections, in the box that scrolls them.

import type { Place } from "../learner";

export function placeIn(box: HTMLElement, sections: HTMLElement[]): Place {
  const edge = box.getBoundingClientRect().top;
  const section = sections.findLastIndex((each) => each.getBoundingClientRect().top <= edge);
  if (section < 0) return { section: 0, fraction: 0 };
  const { top, height } = sections[section].getBoundingClientRect();
  return { section, fraction: Math.min(1, (edge - top) / Math.max(1, height)) };
}

export function goToPlace(box: HTMLElement, sections: HTMLElement[], place?: Place) {
  box.scrollTop = 0;
  if (!place || (place.section === 0 && place.fraction === 0)) return;
  const section = sections[Math.min(place.section, sections.length - 1)];
  const { top, height } = section.getBoundingClientRect();
  box.scrollTop = top + place.fraction * height - box.getBoundingClientRect().top;
}
