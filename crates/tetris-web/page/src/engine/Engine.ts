// An engine in a worker of its own.

import address from "engine.wasm?url";
import { download, files, findFile } from "./files.ts";
import type { Bytes, Reply, Requests } from "./requests.ts";

const compiled = download(address, "The engine").then((bytes) =>
  WebAssembly.compile(bytes).catch(() => {
    throw new Error("This browser cannot run the engine, which needs WebAssembly with SIMD.");
  }),
);

/** What the requests of an engine fail with when it is stopped. Nobody needs to be told. */
export class Stopped extends Error {}

export interface Answered<T> {
  value: T;
  parts: Bytes[];
}

export class Engine {
  #worker?: Worker;
  /** Requests are answered in their order, also if one must wait for a file. */
  #last: Promise<unknown> = Promise.resolve();
  #given = new Map<string, Bytes>();
  #stops = 0;
  #fail?: (error: Error) => void;

  /** A request's value and parts. */
  call<K extends keyof Requests>(
    name: K,
    fields: Requests[K][0],
    parts: Bytes[] = [],
  ): Promise<Answered<Requests[K][1]>> {
    const stops = this.#stops;
    const send = async (request: object, parts: Bytes[]): Promise<Reply<unknown>> => {
      const module = await compiled;
      if (stops !== this.#stops) throw new Stopped();
      return this.#post(module, request, parts);
    };
    const answered = this.#last.then(async () => {
      for (const [name, bytes] of this.#given) {
        if (files.get(name) === bytes) continue;
        await send({ putFile: { name } }, []);
        this.#given.delete(name);
      }
      for (;;) {
        const reply = await send({ [name]: fields }, parts);
        if (!("error" in reply)) return reply as Answered<Requests[K][1]>;
        const { error, missed } = reply;
        const bytes = missed && !this.#given.has(missed) && (await findFile(missed));
        if (!bytes) throw new Error(error);
        await send({ putFile: { name: missed } }, [bytes]);
        this.#given.set(missed, bytes);
      }
    });
    this.#last = answered.catch(() => undefined);
    return answered;
  }

  /** A request's value. */
  async ask<K extends keyof Requests>(name: K, fields: Requests[K][0]): Promise<Requests[K][1]> {
    return (await this.call(name, fields)).value;
  }

  /** Abandons its work and all that it keeps. A later request starts it anew. */
  stop(reason: Error = new Stopped()): void {
    this.#stops += 1;
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#given.clear();
    this.#fail?.(reason);
  }

  #post(module: WebAssembly.Module, request: object, parts: Bytes[]): Promise<Reply<unknown>> {
    if (!this.#worker) {
      this.#worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
      this.#worker.postMessage(module);
    }
    const worker = this.#worker;
    return new Promise((resolve, reject) => {
      this.#fail = reject;
      worker.onmessage = ({ data }: MessageEvent<Reply<unknown>>) => resolve(data);
      worker.onerror = (event) => {
        event.preventDefault();
        this.stop(new Error(`The engine stopped, perhaps for lack of memory (${event.message}).`));
      };
      worker.postMessage([request, parts]);
    });
  }
}
