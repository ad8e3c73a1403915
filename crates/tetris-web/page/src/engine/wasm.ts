// The WebAssembly module's exports, as one function.

import type { Bytes, Reply } from "./requests.ts";

interface Exports {
  memory: WebAssembly.Memory;
  request_part(length: number): number;
  answer_request(): number;
  reply_start(part: number): number;
  reply_length(part: number): number;
}

export type Answer = (request: object, parts: Bytes[]) => Reply<unknown>;

export function instantiate(module: WebAssembly.Module): Answer {
  const engine = new WebAssembly.Instance(module).exports as unknown as Exports;
  // Addresses come as signed numbers, and any call may move the memory.
  const view = (start: number, length: number): Bytes =>
    new Uint8Array(engine.memory.buffer, start >>> 0, length >>> 0);
  return (request, parts) => {
    for (const part of [new TextEncoder().encode(JSON.stringify(request)), ...parts]) {
      view(engine.request_part(part.length), part.length).set(part);
    }
    const [json, ...rest] = Array.from({ length: engine.answer_request() }, (_, part) =>
      view(engine.reply_start(part), engine.reply_length(part)).slice(),
    );
    return { ...(JSON.parse(new TextDecoder().decode(json)) as Reply<unknown>), parts: rest };
  };
}
