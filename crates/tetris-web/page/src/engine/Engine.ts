// An engine in a worker of its own.

import { inTurns } from "../work.ts";
import { type Files, findFile, sharedFiles } from "./files.ts";
import { nearestModule, wholeModule } from "./modules.ts";
import type { Answer, Bytes, Fields, Outcome, RequestName, Value } from "./requests.ts";
import { Stopped } from "./Stopped.ts";
import type { Message } from "./wasm.ts";

interface Options {
  /** A light engine becomes whole when a request needs that, and forgets all that it kept. */
  startsLight?: boolean;
  /** What it can read. */
  files?: Files;
}

export class Engine {
  #isWhole: boolean;
  #files: Files;
  #worker?: Worker;
  /** Requests are answered in their order, also if one must wait for a file. */
  #inTurn = inTurns();
  /** The files that the worker holds. */
  #given: Files = new Map();
  #stops = 0;
  #fail?: (error: Error) => void;

  constructor({ startsLight = false, files = sharedFiles }: Options = {}) {
    this.#isWhole = !startsLight;
    this.#files = files;
  }

  /** A request's value and parts. */
  call<Name extends RequestName>(
    name: Name,
    fields: Fields<Name>,
    parts: Bytes[] = [],
  ): Promise<Answer<Value<Name>>> {
    const stops = this.#stops;
    const answer = this.#inTurn(() => this.#answer([name, fields, parts], stops));
    return answer as Promise<Answer<Value<Name>>>;
  }

  /** A request's value. */
  async ask<Name extends RequestName>(name: Name, fields: Fields<Name>): Promise<Value<Name>> {
    return (await this.call(name, fields)).value;
  }

  /** Abandons its work and all that it keeps. A later request starts it anew. */
  stop(reason: Error = new Stopped()): void {
    this.#stops += 1;
    this.#dropWorker();
    this.#fail?.(reason);
  }

  #dropWorker(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#given.clear();
  }

  async #answer(message: Message, stops: number): Promise<Answer<unknown>> {
    for (const [name, bytes] of this.#given) {
      const isOutdated = this.#files.get(name) !== bytes;
      if (!isOutdated) continue;
      await this.#send(["putFile", { name }, []], stops);
      this.#given.delete(name);
    }
    for (;;) {
      const outcome = await this.#send(message, stops);
      if (!("failure" in outcome)) return outcome;
      const { message: cause, missedFile: name, needsWholeEngine } = outcome.failure;
      const bytes = name && !this.#given.has(name) && (await findFile(name, this.#files));
      if (bytes) {
        await this.#send(["putFile", { name }, [bytes]], stops);
        this.#given.set(name, bytes);
      } else if (needsWholeEngine) {
        if (stops !== this.#stops) throw new Stopped();
        this.#isWhole = true;
        this.#dropWorker();
      } else {
        throw new Error(cause);
      }
    }
  }

  /** `stops` is how often the engine had been stopped when the request was made. */
  async #send(message: Message, stops: number): Promise<Outcome<unknown>> {
    const module = this.#worker ? null : await (this.#isWhole ? wholeModule() : nearestModule());
    if (stops !== this.#stops) throw new Stopped();
    this.#worker ??= new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    const worker = this.#worker;
    if (module) worker.postMessage(module);
    return new Promise((resolve, reject) => {
      this.#fail = reject;
      worker.onmessage = ({ data }: MessageEvent<Outcome<unknown>>) => resolve(data);
      worker.onerror = (event) => {
        event.preventDefault();
        this.stop(new Error(`The engine stopped, perhaps for lack of memory (${event.message}).`));
      };
      worker.postMessage(message);
    });
  }
}
