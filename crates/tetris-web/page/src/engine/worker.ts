// A Web Worker: its first message is the compiled engine, and each later one a request.

import type { Bytes } from "./requests.ts";
import { type Answer, instantiate } from "./wasm.ts";

onmessage = ({ data: module }: MessageEvent<WebAssembly.Module>) => {
  const answer: Answer = instantiate(module);
  onmessage = ({ data }: MessageEvent<[object, Bytes[]]>) => postMessage(answer(...data));
};
