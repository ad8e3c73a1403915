// The engine comes in two sizes. The light one has only what the first screen needs, so that a new
// visitor waits less. The whole one is fetched when something else is first asked for.

import lightAddress from "engines/light.wasm?url";
import wholeAddress from "engines/whole.wasm?url";
import { download } from "./files.ts";

async function compile(address: string): Promise<WebAssembly.Module> {
  const bytes = await download(address, "The engine");
  return WebAssembly.compile(bytes).catch(() => {
    throw new Error("This browser cannot run the engine, which needs WebAssembly with SIMD.");
  });
}

const compiled = new Map<string, Promise<WebAssembly.Module>>();

/** Each is fetched once, unless that fails. */
function load(address: string): Promise<WebAssembly.Module> {
  const module = compiled.get(address) ?? compile(address);
  compiled.set(address, module);
  module.catch(() => compiled.delete(address));
  return module;
}

export const wholeModule = (): Promise<WebAssembly.Module> => load(wholeAddress);

/** The light one, unless only the whole one has been fetched. */
export function nearestModule(): Promise<WebAssembly.Module> {
  const hasOnlyWhole = compiled.has(wholeAddress) && !compiled.has(lightAddress);
  return load(hasOnlyWhole ? wholeAddress : lightAddress);
}
