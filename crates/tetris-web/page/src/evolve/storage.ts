// Runs in the browser's database, each as the checkpoint that the command line writes.

import { signal } from "@preact/signals";
import { createStore, del, entries, get, set } from "idb-keyval";
import type { Bytes } from "../engine/requests.ts";
import { attempt, notice } from "../notices.ts";
import { DRAFT, type Run } from "./state.ts";

export interface Label {
  title: string;
  game: string;
  done: number;
  savedAt: number;
}

const checkpoints = createStore("tetris-lab", "checkpoints");
const labels = createStore("tetris-lab-labels", "labels");

/** By id, latest first. */
export const stored = signal<[string, Label][]>([]);

export async function listRuns(): Promise<void> {
  const all = await entries<string, Label>(labels);
  stored.value = all.sort(([, one], [, other]) => other.savedAt - one.savedAt);
}

export function storedCheckpoint(id: string): Promise<Bytes | undefined> {
  return get<Bytes>(id, checkpoints);
}

export async function removeRun(id: string): Promise<void> {
  await del(id, labels);
  await del(id, checkpoints);
  await listRuns();
}

/** Generations may come faster than they can be written. Only the latest of each run is. */
const waiting = new Map<string, Run>();
let isWriting = false;

async function writeAll(): Promise<void> {
  isWriting = true;
  try {
    for (const [id, { summary, checkpoint }] of waiting) {
      waiting.delete(id);
      const { title, game, done } = summary;
      await set(id, checkpoint, checkpoints);
      await set(id, { title, game, done, savedAt: Date.now() }, labels);
      if (id !== DRAFT) await del(DRAFT, labels);
      await listRuns();
    }
  } finally {
    isWriting = false;
  }
}

export function storeRun(run: Run): void {
  waiting.set(run.id, run);
  if (isWriting) return;
  attempt(writeAll(), (cause) => {
    const text = `This browser does not keep the run, so save its checkpoint before you leave (${cause}).`;
    notice.value = { text, isError: true };
  });
}
