// A Web Worker: its first message is the compiled engine, and each later one a request.

import { instantiate, type Message } from "./wasm.ts";

onmessage = ({ data: module }: MessageEvent<WebAssembly.Module>) => {
  const serve = instantiate(module);
  onmessage = ({ data }: MessageEvent<Message>) => {
    const outcome = serve(...data);
    const transfer = "parts" in outcome ? outcome.parts.map((part) => part.buffer) : [];
    postMessage(outcome, { transfer });
  };
};
