// Choosing and changing the run that the page shows.

import { batch } from "@preact/signals";
import type { Bytes, Changes } from "../engine/requests.ts";
import { shared } from "../engine/shared.ts";
import { attempt } from "../notices.ts";
import { advice, DRAFT, keptAgent, leaders, type Run, run, runOf } from "./state.ts";
import { listRuns, stored, storedCheckpoint, storeRun } from "./storage.ts";
import { pause, start, wasTraining } from "./training.ts";

function show(next: Run): void {
  batch(() => {
    pause();
    run.value = next;
    advice.value = [];
    leaders.value = next.summary.kept ? [keptAgent(next)] : [];
  });
}

function keep(next: Run): void {
  show(next);
  storeRun(next);
}

/** `recipe` is a built-in one or an opened file. */
export async function newRun(recipe: string, changes: Changes = []): Promise<void> {
  keep(runOf(DRAFT, await shared.call("newRun", { recipe, changes })));
}

/** Any change but to the number of generations makes a new run, and leaves the old one stored. */
export async function changeRun(path: string, value: string): Promise<void> {
  if (!run.value) return;
  pause();
  const { id, checkpoint } = run.value;
  keep(runOf(id, await shared.call("changeRun", { changes: [[path, value]] }, [checkpoint])));
}

export async function openRun(checkpoint: Bytes, id = DRAFT): Promise<void> {
  keep(runOf(id, await shared.call("loadRun", {}, [checkpoint])));
}

export async function openStoredRun(id: string): Promise<void> {
  const checkpoint = await storedCheckpoint(id);
  if (!checkpoint) throw new Error("That run is no longer stored.");
  await openRun(checkpoint, id);
}

/** Shows the run that was last worked on, or else the default one. */
export async function restoreRun(): Promise<void> {
  const restore = async (): Promise<void> => {
    const goesOn = wasTraining();
    await listRuns();
    const [latest] = stored.value;
    if (latest) await openStoredRun(latest[0]);
    if (latest && goesOn) start();
  };
  const restored = restore();
  attempt(restored);
  await restored.catch(() => undefined);
  if (!run.value)
    show(runOf(DRAFT, await shared.call("newRun", { recipe: "genetic", changes: [] })));
}
