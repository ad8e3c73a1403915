// The WebAssembly module's exports, as one function.

import type { Failure } from "./protocol.ts";
import type { Bytes, Outcome } from "./requests.ts";

interface Exports {
  memory: WebAssembly.Memory;
  main(): void;
  request_part(length: number): number;
  answer_request(): number;
  reply_start(part: number): number;
  reply_length(part: number): number;
}

export type Message = [name: string, fields: object, parts: Bytes[]];
export type Serve = (...message: Message) => Outcome<unknown>;

export function instantiate(module: WebAssembly.Module): Serve {
  const engine = new WebAssembly.Instance(module).exports as unknown as Exports;
  engine.main();
  // Addresses come as signed numbers, and any call may move the memory.
  const view = (start: number, length: number): Bytes =>
    new Uint8Array(engine.memory.buffer, start >>> 0, length >>> 0);
  return (name, fields, parts) => {
    const began = performance.now();
    const request = new TextEncoder().encode(JSON.stringify({ [name]: fields }));
    for (const part of [request, ...parts]) {
      view(engine.request_part(part.length), part.length).set(part);
    }
    const [json, ...rest] = Array.from({ length: engine.answer_request() }, (_, part) =>
      view(engine.reply_start(part), engine.reply_length(part)).slice(),
    );
    const reply = JSON.parse(new TextDecoder().decode(json)) as Record<string, unknown>;
    if (reply.failure) return { failure: reply.failure as Failure };
    return { value: reply[name], parts: rest, seconds: (performance.now() - began) / 1000 };
  };
}
