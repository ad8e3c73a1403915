// The files that an engine can read: those opened on this page, and the trained brains.

import type { Bytes } from "./requests.ts";

const BRAINS_FOLDER = "../../../../tetris-agents/";
const brains = import.meta.glob<string>("../../../../tetris-agents/brains/*.brain", {
  query: "?url",
  import: "default",
  eager: true,
});

/** By name. */
export type Files = Map<string, Bytes>;

/** What every engine can read, unless it was given files of its own. */
export const sharedFiles: Files = new Map();

export async function download(address: string, what: string): Promise<ArrayBuffer> {
  try {
    const response = await fetch(address);
    if (!response.ok) throw new Error(response.statusText);
    return await response.arrayBuffer();
  } catch (cause) {
    throw new Error(`${what} could not be loaded. Check your connection and try again.`, { cause });
  }
}

/** Each trained brain is fetched when an engine first misses it. */
export async function findFile(name: string, files: Files): Promise<Bytes | undefined> {
  const address = brains[BRAINS_FOLDER + name];
  if (address && !files.has(name)) {
    const what = name.replace("brains/", "");
    files.set(name, new Uint8Array(await download(address, what)));
  }
  return files.get(name);
}
