// What a reader has written in one lesson, in one language. The lesson's own text is never saved,
// so a changed lesson reaches them.
//
//     cell:DIGEST:N    their code for the Nth cell whose own code has that digest
//     tried:ID         something that they entered at the prompt
//     draft            what waits at the prompt

import { clearNotice, notice } from "../dom";
import type { Suffix } from "../editor";
import { askToPersist, forget, hasUnsaved, recall, remember } from "../store";

addEventListener("beforeunload", (event) => hasUnsaved("lesson:") && event.preventDefault());

export class LessonWork {
  private key: string;
  private known: Record<string, string>; // The texts as this tab has shown them.

  constructor(id: string, suffix: Suffix) {
    this.key = `lesson:${id}:${suffix}`;
    this.known = { ...this.texts };
  }

  /** Whether another tab, or a restored zip file, has changed it. */
  get isChangedElsewhere(): boolean {
    return JSON.stringify(this.known) !== JSON.stringify(this.texts);
  }

  /** It is read again for each change, so that two tabs keep each other's edits. */
  private get texts(): Record<string, string> {
    return recall(this.key, {});
  }

  get(name: string): string | undefined {
    return this.texts[name];
  }

  /** The names and the texts of one kind, such as "cell:", with the earliest first. */
  all(kind: string): [name: string, text: string][] {
    return Object.entries(this.texts).filter(([name]) => name.startsWith(kind));
  }

  /** With no text, forget the one that has this name. */
  set(name: string, text?: string) {
    const { texts } = this;
    for (const each of [texts, this.known]) {
      if (text === undefined) delete each[name];
      else each[name] = text;
    }
    if (Object.keys(texts).length === 0) return this.clear();
    askToPersist();
    if (!remember(this.key, texts)) {
      const words =
        "This browser will not save your edits. Download all your work before you leave.";
      notice(words, "lesson storage");
    } else if (!hasUnsaved("lesson:")) {
      clearNotice("lesson storage");
    }
  }

  clear() {
    forget(this.key);
  }
}
