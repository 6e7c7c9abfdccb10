// What the labs ask of Python. It is started again after each check, or if it is brought down.

import { base64, type View } from "./dom";
import type { Suffix } from "./editor";
import type { Lab } from "./packed";
import { Lost, type Python } from "./python";

export type Result = {
  views: View[];
  failed: string[];
  text: string;
  marks: { from: number; to: number; message: string }[];
  repairs: Record<string, string>; // A task's last hint, if a small change repairs it.
};
/** What only Python can tell of a lab: its picture, and each task's hints. */
export type Extras = {
  picture: View | null;
  hints: Partial<Record<Suffix, string[][]>>;
};
export type Answer = { source: string; suffix: Suffix; lab: string | null };
export type Job = { lab: Lab; packed: Blob; suffix: Suffix; source: string };

type Event = { report: unknown; view?: View };

const MAX_RESTARTS = 30;

export class Checker {
  private lastTurn: Promise<unknown> = Promise.resolve();

  constructor(private python: Python) {}

  /** Check an answer, after those that were given before it. */
  check(job: Job, onStart: () => void, onVerdict: (view: View) => void): Promise<Result> {
    return this.inTurn(() => {
      onStart();
      return this.inRuns(job, onVerdict);
    });
  }

  extras(lab: Lab, packed: Blob): Promise<Extras> {
    return this.inTurn(async () => this.python.call(["lab_extras", lab.id, await base64(packed)]));
  }

  readAnswer(file: File): Promise<Answer> {
    return this.inTurn(async () =>
      this.python.call(["read_answer", file.name, await base64(file)]),
    );
  }

  /** Python is given one task at a time, since an answer that brings it down ends all it has. */
  private inTurn<T>(task: () => Promise<T>): Promise<T> {
    const turn = this.lastTurn.then(task, task);
    this.lastTurn = turn;
    return turn;
  }

  /** labs.py says what is done with the earlier runs. */
  private async inRuns(job: Job, onVerdict: (view: View) => void): Promise<Result> {
    const request = ["check", job.lab.id, await base64(job.packed), job.suffix, job.source];
    const earlier: { events: Event[]; hung: boolean }[] = [];
    while (true) {
      const events: Event[] = [];
      const onEvent = (event: Event) => {
        events.push(event);
        if (event.view) onVerdict(event.view);
      };
      try {
        return await this.python.call<Result, Event>([...request, earlier], onEvent, true);
      } catch (error) {
        const mayGoOn = error instanceof Lost && error.why !== "stopped";
        if (!mayGoOn || earlier.length === MAX_RESTARTS) throw error;
        earlier.push({ events, hung: error.why === "hung" });
      }
    }
  }
}
