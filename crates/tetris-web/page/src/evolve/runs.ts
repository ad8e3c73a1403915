// The owner of the Evolve screen: choosing and changing the run that it shows.

import { batch, signal } from "@preact/signals";
import type { Setting } from "../engine/protocol.ts";
import type { Bytes, Changes } from "../engine/requests.ts";
import { catalogue, shared } from "../engine/shared.ts";
import type { Pairs, Route } from "../link.ts";
import { attempt, tell } from "../notices.ts";
import { readStored, writeStored } from "../preferences.ts";
import { inTurns, whenChanged } from "../work.ts";
import {
  advice,
  isTraining,
  keptAgent,
  leaders,
  newId,
  type Run,
  run,
  runOf,
  trainingFault,
} from "./state.ts";
import * as storage from "./storage.ts";
import { pause, start, wasTraining } from "./training.ts";

/** Changes that are sound one by one, but conflict with other settings. They are not in force. */
export interface Conflict {
  changes: Changes;
  /** As they would be, since a change may bring the very setting that mends it. */
  settings: Setting[];
  fault: string;
}

export const conflict = signal<Conflict | null>(null);

const inTurn = inTurns();
const usualRecipe = (): string => catalogue.recipes[0]?.name ?? "";

function show(next: Run): void {
  batch(() => {
    pause();
    run.value = next;
    conflict.value = null;
    trainingFault.value = "";
    advice.value = [];
    leaders.value = next.summary.kept ? [keptAgent(next)] : [];
  });
  writeStored("sessionStorage", "run", next.id);
}

/** Shows and stores `next`. The run before it stays stored, unless it never started. */
async function keep(next: Run): Promise<void> {
  const last = run.value;
  show(next);
  await storage.storeRun(next);
  if (last && last.id !== next.id && !last.summary.done) {
    // If storage fails, storing `next` has said so.
    await storage.removeDraft(last.id).catch(() => undefined);
  }
}

async function readCheckpoint(id: string, checkpoint: Bytes): Promise<Run> {
  return runOf(id, await shared.call("changeRun", { changes: [] }, [checkpoint]));
}

/** The latest that there is of a run, whether it is shown or stored. */
export async function findRun(id: string): Promise<Run> {
  if (run.value?.id === id) return run.value;
  return readStoredRun(id);
}

async function readStoredRun(id: string): Promise<Run> {
  const checkpoint = await storage.storedCheckpoint(id);
  if (!checkpoint) throw new Error("That run is not stored in this browser.");
  return readCheckpoint(id, checkpoint);
}

export function newRun(recipe: string, changes: Changes = []): Promise<void> {
  return inTurn(async () => keep(runOf(newId(), await shared.call("newRun", { recipe, changes }))));
}

export function openCheckpoint(checkpoint: Bytes): Promise<void> {
  return inTurn(async () => keep(await readCheckpoint(newId(), checkpoint)));
}

export function openStoredRun(id: string): Promise<void> {
  return inTurn(async () => keep(await readStoredRun(id)));
}

/** A new run with the settings of the one that is shown. */
export function startOver(): Promise<void> {
  return inTurn(async () => {
    if (!run.value) return;
    await keep(runOf(newId(), await shared.call("restartRun", {}, [run.value.checkpoint])));
  });
}

export async function deleteRun(id: string): Promise<void> {
  if (run.value?.id === id) await startOver();
  await storage.removeRun(id);
}

/** Training goes on until a change is accepted. Any but to `generations` then makes a new run. */
export function changeRun(path: string, value: string): Promise<void> {
  return inTurn(async () => {
    const earlier = conflict.value?.changes.filter(([other]) => other !== path) ?? [];
    const changes: Changes = [...earlier, [path, value]];
    const asked = run.value;
    if (!asked) return;
    let answer = await shared.call("changeRun", { changes }, [asked.checkpoint]);
    const { fault, settings, done } = answer.value;
    if (fault && !asked.summary.fault) {
      conflict.value = { changes, settings, fault };
      return;
    }
    const isSameRun = done > 0;
    if (!isSameRun) {
      if (asked.summary.done) tell("That makes a new run. The last one stays among your runs.");
      return keep(runOf(newId(), answer));
    }
    const goesOn = isTraining.value;
    pause();
    try {
      // It may have had more generations while the engine was asked.
      const latest = run.value ?? asked;
      if (latest !== asked)
        answer = await shared.call("changeRun", { changes }, [latest.checkpoint]);
      await keep(runOf(asked.id, answer));
    } finally {
      if (goesOn) start();
    }
  });
}

/** Whether another tab has trained the run that is shown further than this one has. */
function isBehind(): boolean {
  const shown = run.value;
  const label = storage.stored.value.find(({ id }) => id === shown?.id);
  return Boolean(shown && label && !isTraining.value && label.done > shown.summary.done);
}

function catchUp(): Promise<void> {
  return inTurn(async () => {
    if (!run.value || !isBehind()) return;
    const latest = await readStoredRun(run.value.id);
    if (isBehind()) show(latest);
  });
}

/** Goes on from the furthest generation that any tab has reached. */
export async function resume(): Promise<void> {
  await catchUp();
  start();
}

/** Shows the run that this tab had before a reload, or else the one that was last worked on. */
async function restoreStored(): Promise<void> {
  const goesOn = wasTraining();
  const ownId = readStored<string>("sessionStorage", "run");
  await storage.listRuns();
  const own = storage.stored.value.find(({ id }) => id === ownId);
  const label = own ?? storage.stored.value[0];
  if (!label) return;
  const found = await readStoredRun(label.id);
  // Another tab's draft is copied, since that tab may still change it or throw it away.
  show(own || label.done ? found : { ...found, id: newId() });
  if (goesOn) start();
}

async function restoreOnce(): Promise<void> {
  await restoreStored().catch((cause: unknown) => {
    storage.storageFault.value = `Your stored runs could not be read (${String(cause)}).`;
  });
  if (!run.value) {
    show(runOf(newId(), await shared.call("newRun", { recipe: usualRecipe(), changes: [] })));
  }
  attempt(storage.checkPersistence(), () => undefined);
  whenChanged(
    () => [isBehind(), storage.stored.value],
    () => attempt(catchUp()),
  );
}

let restored: Promise<void> | undefined;

/** Whichever screen the page is loaded on, a run that was in training goes on. */
export function restore(): Promise<void> {
  restored ??= restoreOnce();
  // If the engine could not be fetched, the next screen tries again.
  restored.catch(() => (restored = undefined));
  return restored;
}

export async function follow({ pairs }: Route): Promise<void> {
  if (!pairs.length) return;
  const recipe = pairs.find(([key]) => key === "recipe")?.[1] ?? usualRecipe();
  const changes = pairs.filter(([key]) => key !== "recipe");
  await newRun(recipe, changes);
}

/** Without a link's settings in the address, a reload goes on with the run. */
export const address = (): Pairs => [];
