// A Python in a worker, which is replaced if it crashes or will not stop.

import workerUrl from "./worker?worker&url";

export type Request = { json: string; lease: string };
export type Response =
  | { progress: number }
  | { ready: true }
  | { failed: string }
  | { event: string }
  | { alarm: number }
  | { answer: string }
  | { crashed: true };

/** A call was cut off, and all that Python knew is gone. */
export class Lost extends Error {
  constructor(readonly why: "stopped" | "hung" | "crashed") {
    super(why === "crashed" ? "Python crashed." : "Stopped.");
  }
}

type Call = {
  json: string;
  isLast: boolean;
  onEvent: (event: never) => void;
  resolve: (value: never) => void;
  reject: (error: Error) => void;
};

declare const RUNTIME: string; // The folder with Pyodide and our packages.

const INTERRUPT_MS = 600; // For code to heed an interrupt, before its worker is ended.
const LEAST_ALARM_SECONDS = 4;

export class Python {
  state: "loading" | "idle" | "busy" | "failed" = "loading";
  progress = 0;
  failure = "";
  onChange = () => {};
  onLost = (_lost: Lost) => {};

  private worker?: Worker;
  private calls: Call[] = []; // When it is busy, the first is under way.
  private lease = ""; // The URL of a blob. Revoking it interrupts the call.
  private timer = 0;

  /** Begin loading, unless that has been done. */
  start() {
    if (this.worker) return;
    // A worker made from a blob is held to the page's security policy, and so reaches no other host.
    const code = `import ${JSON.stringify(new URL(workerUrl, location.href).href)}`;
    const url = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
    this.worker = new Worker(url, { type: "module" });
    this.worker.onmessage = ({ data }) => this.receive(data);
    this.worker.onerror = () =>
      this.receive(
        this.state === "loading" ? { failed: "it did not download" } : { crashed: true },
      );
    this.worker.postMessage(new URL(RUNTIME, location.href).href);
    this.become("loading");
  }

  /** Call a method of the Workbench in bench.py. After one that `isLast`, a new Python takes over. */
  call<T, E = never>(
    request: unknown[],
    onEvent: (event: E) => void = () => {},
    isLast = false,
  ): Promise<T> {
    return new Promise((resolve, reject) => {
      this.calls.push({ json: JSON.stringify(request), isLast, onEvent, resolve, reject });
      this.start();
      if (this.state === "idle") this.next();
    });
  }

  /** Raise KeyboardInterrupt in the call under way. If that does not end it, restart. */
  interrupt() {
    if (this.state !== "busy") return;
    URL.revokeObjectURL(this.lease);
    this.restartIn(INTERRUPT_MS, "stopped");
  }

  restart(why: Lost["why"]) {
    const lost = new Lost(why);
    this.end(lost);
    this.start();
    this.onLost(lost);
  }

  private end(error: Error) {
    this.terminate();
    for (const call of this.calls.splice(0)) call.reject(error);
  }

  private terminate() {
    clearTimeout(this.timer);
    if (this.worker) this.worker.onmessage = this.worker.onerror = null;
    this.worker?.terminate();
    this.worker = undefined;
  }

  private receive(message: Response) {
    if ("progress" in message) {
      this.progress = message.progress;
      this.onChange();
    } else if ("event" in message) {
      this.calls[0]?.onEvent(JSON.parse(message.event) as never);
    } else if ("alarm" in message) {
      clearTimeout(this.timer);
      const seconds = Math.max(message.alarm, LEAST_ALARM_SECONDS) + 1;
      if (message.alarm) this.restartIn(seconds * 1000, "hung");
    } else if ("answer" in message) {
      const { value, error } = JSON.parse(message.answer);
      const call = this.calls.shift();
      if (error === undefined) call?.resolve(value as never);
      else call?.reject(new Error(error));
      if (!call?.isLast) return this.next();
      this.terminate();
      this.start();
    } else if ("ready" in message) {
      this.next();
    } else if ("crashed" in message) {
      this.restart("crashed");
    } else {
      this.failure = `Python could not be loaded: ${message.failed}`;
      this.end(new Error(this.failure));
      this.become("failed");
    }
  }

  private next() {
    clearTimeout(this.timer);
    URL.revokeObjectURL(this.lease);
    if (this.calls.length) {
      this.lease = URL.createObjectURL(new Blob());
      this.worker?.postMessage({ json: this.calls[0].json, lease: this.lease } satisfies Request);
    }
    this.become(this.calls.length ? "busy" : "idle");
  }

  private restartIn(milliseconds: number, why: Lost["why"]) {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.restart(why), milliseconds);
  }

  private become(state: Python["state"]) {
    this.state = state;
    this.onChange();
  }
}

/** The same job, but while it runs, only the latest request for it is kept waiting. */
export function latest(job: () => Promise<void>): () => Promise<void> {
  let isRunning = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await job();
      }
    } finally {
      isRunning = false;
    }
  };
}
