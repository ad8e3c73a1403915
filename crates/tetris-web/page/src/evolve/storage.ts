// Runs in the browser's database, each as the checkpoint that the command line writes. All tabs
// share them, so no tab may store a run that has fewer generations than the one that is there.

import { signal } from "@preact/signals";
import { createStore, del, entries, get, set } from "idb-keyval";
import type { Bytes, Changes } from "../engine/requests.ts";
import { attempt } from "../notices.ts";
import { inTurns } from "../work.ts";
import type { Run } from "./state.ts";

/** What tells a run from the others. The first release stored only the fields that are required. */
export interface Label {
  title: string;
  game: string;
  /** A run without generations is a draft, which is not listed. */
  done: number;
  savedAt: number;
  /** The one that the visitor has given it. */
  name?: string;
  /** From its built-in recipe. */
  changes?: Changes;
  score?: { value: number; unit: string };
}

export interface StoredRun extends Label {
  id: string;
}

const checkpoints = createStore("tetris-lab", "checkpoints");
const labels = createStore("tetris-lab-labels", "labels");
const otherTabs = new BroadcastChannel("tetris-lab.runs");

/** Latest first. */
export const stored = signal<StoredRun[]>([]);
/** Why the last write failed. */
export const storageFault = signal("");
/** Whether the browser has promised not to clear its storage when it needs room. */
export const isPersistent = signal(false);

export async function listRuns(): Promise<void> {
  const all = await entries<string, Label>(labels);
  const runs = all.map(([id, label]) => ({ ...label, id }));
  stored.value = runs.sort((one, other) => other.savedAt - one.savedAt);
}

otherTabs.onmessage = () => attempt(listRuns());

const inTurn = inTurns();

/** Changes the database while no other tab does, and then tells them. Locks need https. */
async function change(work: () => Promise<void>): Promise<void> {
  await inTurn(async () =>
    isSecureContext ? navigator.locks.request("tetris-lab", work) : work(),
  );
  otherTabs.postMessage(null);
  await listRuns();
}

export const storedCheckpoint = (id: string): Promise<Bytes | undefined> => get(id, checkpoints);

export function removeRun(id: string): Promise<void> {
  unwritten.delete(id);
  return change(async () => {
    await del(id, labels);
    await del(id, checkpoints);
  });
}

/** Removes a run unless it has generations, as it may have got in another tab. */
export function removeDraft(id: string): Promise<void> {
  unwritten.delete(id);
  return change(async () => {
    if ((await get<Label>(id, labels))?.done) return;
    await del(id, labels);
    await del(id, checkpoints);
  });
}

export function renameRun(id: string, name: string): Promise<void> {
  return change(async () => {
    const label = await get<Label>(id, labels);
    if (label) await set(id, { ...label, name }, labels);
  });
}

async function write({ id, summary, checkpoint }: Run): Promise<void> {
  const earlier = await get<Label>(id, labels);
  if (earlier && earlier.done > summary.done) return;
  const { title, game, done, changes, kept, validationUnit: unit } = summary;
  const value = kept?.validation ?? null;
  const label: Label = {
    title,
    game,
    done,
    savedAt: Date.now(),
    name: earlier?.name,
    changes: changes ?? undefined,
    score: value === null ? undefined : { value, unit },
  };
  await set(id, checkpoint, checkpoints);
  await set(id, label, labels);
}

/** Training writes no more than this on average: a checkpoint of 24 MB once a minute. */
const BYTES_A_SECOND = 400_000;

/** The latest state of each run that is yet to be written. */
const unwritten = new Map<string, Run>();
let nextWriteAt = 0;

/** Writes whatever waits. It never fails, but sets `storageFault`. */
export async function flush(): Promise<void> {
  if (!unwritten.size) return;
  const writeAll = async (): Promise<void> => {
    for (const [id, run] of unwritten) {
      unwritten.delete(id);
      await write(run);
    }
  };
  try {
    await change(writeAll);
    storageFault.value = "";
  } catch (cause) {
    storageFault.value = `This browser does not keep the run, so save its checkpoint before you leave (${String(cause)}).`;
  }
}

export function storeRun(run: Run): Promise<void> {
  unwritten.set(run.id, run);
  return flush();
}

/** Stores a run in training, unless it is so large that it must wait for a later generation. */
export function storeGeneration(run: Run): void {
  unwritten.set(run.id, run);
  if (performance.now() < nextWriteAt) return;
  nextWriteAt = performance.now() + (1000 * run.checkpoint.length) / BYTES_A_SECOND;
  void flush();
}

// A tab that is hidden may be closed without another chance.
document.addEventListener("visibilitychange", () => void flush());

export async function checkPersistence(): Promise<void> {
  isPersistent.value = isSecureContext && (await navigator.storage.persisted());
}

/** Some browsers ask the visitor, so this is called only when there is something to keep. */
export async function askForPersistence(): Promise<void> {
  isPersistent.value = isSecureContext && (await navigator.storage.persist());
}
