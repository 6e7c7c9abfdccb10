// The slider of a player. player.py says what a view's data-span and data-now mean.

import { button, byId, make, reveal } from "./dom";

const PLAY_MS = 700;

/** Give its controls to each player in a view that has just been put on the page. */
export function addControls(view: Element) {
  for (const element of view.querySelectorAll<HTMLElement>(".player")) new Player(element);
}

class Player {
  private slider: HTMLInputElement;
  private counter = make("span", { className: "counter" });
  private playButton = button("Play", () => (this.timer ? this.pause() : this.play()));
  private sizeButton = button("Enlarge", () => this.resize());
  private timer = 0;

  constructor(private element: HTMLElement) {
    this.slider = make("input", {
      type: "range",
      max: String(Number(element.dataset.moments) - 1),
      value: element.dataset.at,
      ariaLabel: "Moment",
      oninput: () => this.move(0),
    });
    const back = Object.assign(
      button("←", () => this.move(-1)),
      { ariaLabel: "Back" },
    );
    const forward = Object.assign(
      button("→", () => this.move(1)),
      { ariaLabel: "Forward" },
    );
    const controls = [back, forward, this.playButton, this.slider, this.counter, this.sizeButton];
    element.prepend(make("div", { className: "controls" }, ...controls));
    element.tabIndex = -1;
    element.onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!step || event.altKey) return;
      event.preventDefault();
      this.move(step);
    };
    new ResizeObserver(() => this.show()).observe(element);
    this.show();
    const mayMove = !matchMedia("(prefers-reduced-motion)").matches;
    if (element.dataset.plays !== undefined && mayMove) this.play();
  }

  private get isAtEnd() {
    return this.slider.value === this.slider.max;
  }

  private move(step: number) {
    this.pause();
    this.slider.valueAsNumber += step;
    this.show();
  }

  private play() {
    if (this.isAtEnd) this.slider.value = "0";
    this.playButton.textContent = "Pause";
    this.show();
    this.timer = window.setInterval(() => {
      this.slider.valueAsNumber += 1;
      this.show();
      if (this.isAtEnd) this.pause();
    }, PLAY_MS);
  }

  private pause() {
    clearInterval(this.timer);
    this.timer = 0;
    this.playButton.textContent = "Play";
  }

  private show() {
    const moment = this.slider.valueAsNumber;
    for (const part of this.element.querySelectorAll<HTMLElement>("[data-span]")) {
      const [start, stop] = String(part.dataset.span).split(" ").map(Number);
      part.classList.toggle("begun", start <= moment);
      part.classList.toggle("ended", stop <= moment);
      part.classList.toggle("gone", stop < moment);
    }
    for (const part of this.element.querySelectorAll<HTMLElement>("[data-now]")) {
      part.classList.toggle("now", ` ${part.dataset.now} `.includes(` ${moment} `));
    }
    for (const box of this.element.querySelectorAll(".panel > [tabindex]")) {
      const innermost = [...box.querySelectorAll(".begun:not(.gone)")].at(-1);
      const isQueue = box.parentElement?.matches(".queue"); // Its front stays in view.
      if (!isQueue) reveal(box.querySelector(".now") ?? innermost, box);
    }
    const caption = this.element.querySelector(".captions > .begun:not(.gone)");
    this.counter.textContent = `${moment + 1} / ${this.element.dataset.moments}`;
    this.slider.ariaValueText = `${this.counter.textContent}: ${caption?.textContent}`;
  }

  /** Move into the dialog that fills the window, or back. */
  private resize() {
    const stage = byId<HTMLDialogElement>("stage");
    if (stage.open) return stage.close();
    const place = make("div", { style: `height: ${this.element.offsetHeight}px` as never });
    this.element.replaceWith(place);
    stage.replaceChildren(this.element);
    stage.onclose = () => {
      place.replaceWith(this.element);
      this.sizeButton.textContent = "Enlarge";
      this.sizeButton.focus();
    };
    this.sizeButton.textContent = "Close";
    stage.showModal();
    this.slider.focus();
  }
}
