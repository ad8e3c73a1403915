// A long request that the visitor starts and can stop, with an engine of its own.

import { signal } from "@preact/signals";
import { Engine } from "./engine/Engine.ts";
import type { Files } from "./engine/files.ts";
import { attempt } from "./notices.ts";

interface State<Result> {
  isWorking?: boolean;
  result?: Result;
  fault?: string;
}

export class Inquiry<Result> {
  readonly state = signal<State<Result>>({});
  #engine: Engine;

  constructor(files?: Files) {
    this.#engine = new Engine({ files });
  }

  /** Abandons any earlier work. */
  start(work: (engine: Engine) => Promise<Result>): void {
    this.clear();
    const working = { isWorking: true };
    this.state.value = working;
    const finish = (state: State<Result>): void => {
      if (this.state.peek() !== working) return;
      // A search leaves much memory behind, which only a new worker gives back.
      this.#engine.stop();
      this.state.value = state;
    };
    attempt(
      work(this.#engine).then((result) => finish({ result })),
      (fault) => finish({ fault }),
    );
  }

  clear(): void {
    this.#engine.stop();
    this.state.value = {};
  }
}
