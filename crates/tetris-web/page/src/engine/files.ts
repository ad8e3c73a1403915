// The files that an engine can read: those opened on this page, and the trained brains.

import type { Bytes } from "./requests.ts";

const brains = import.meta.glob<string>("../../../../tetris-agents/brains/*.brain", {
  query: "?url",
  import: "default",
  eager: true,
});

export const files = new Map<string, Bytes>();

export async function download(address: string, what: string): Promise<ArrayBuffer> {
  const response = await fetch(address).catch(() => null);
  if (!response?.ok)
    throw new Error(`${what} could not be loaded. Check your connection and try again.`);
  return response.arrayBuffer();
}

/** Each trained brain is fetched when an engine first misses it. */
export async function findFile(name: string): Promise<Bytes | undefined> {
  const address = brains[`../../../../tetris-agents/${name}`];
  if (address && !files.has(name)) files.set(name, new Uint8Array(await download(address, name)));
  return files.get(name);
}
