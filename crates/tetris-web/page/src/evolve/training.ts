// One engine breeds, and one for each core plays the games.

import { batch } from "@preact/signals";
import { Engine } from "../engine/Engine.ts";
import { sharedFiles } from "../engine/files.ts";
import type { Agent } from "../engine/protocol.ts";
import type { Bytes } from "../engine/requests.ts";
import { attempt } from "../notices.ts";
import { readStored, writeStored } from "../preferences.ts";
import {
  advice,
  isTraining,
  leaders,
  type Run,
  run,
  runOf,
  speed,
  trainingFault,
} from "./state.ts";
import { askForPersistence, flush, storeGeneration } from "./storage.ts";

export const CORES = navigator.hardwareConcurrency || 2;

const breeder = new Engine({ startsLight: true });
const players = Array.from({ length: CORES }, () => new Engine({ startsLight: true }));

/** A reload goes on training, and a new tab does not. */
export const wasTraining = (): boolean => readStored("sessionStorage", "training") === true;

function setTraining(isOn: boolean): void {
  isTraining.value = isOn;
  writeStored("sessionStorage", "training", isOn);
}

async function answer(jobs: Bytes[]): Promise<Bytes[]> {
  const answers: Bytes[] = [];
  const waiting = jobs.entries();
  const work = async (player: Engine): Promise<void> => {
    for (const [place, job] of waiting) {
      answers[place] = (await player.call("work", {}, [job])).parts[0] ?? new Uint8Array();
    }
  };
  await Promise.all(players.map(work));
  return answers;
}

function leaderOf(brain: Bytes, place: number): Agent {
  const file = `leader ${place + 1}.brain`;
  sharedFiles.set(file, brain);
  return { name: `No. ${place + 1}`, file };
}

async function nextGeneration(last: Run): Promise<Run> {
  const began = performance.now();
  let { value, parts } = await breeder.call("train", {});
  while (value.kind === "jobs") {
    ({ value, parts } = await breeder.call("train", {}, await answer(parts)));
  }
  const next = runOf(last.id, { value: value.summary, parts });
  const seconds = (performance.now() - began) / 1000;
  const allAdvice = [...new Set([...advice.value, ...value.advice])];
  batch(() => {
    run.value = next;
    advice.value = allAdvice;
    speed.value = (next.summary.pieces - last.summary.pieces) / seconds;
    leaders.value = parts.slice(2).map(leaderOf);
  });
  storeGeneration(next);
  return next;
}

async function train(first: Run): Promise<void> {
  await breeder.call("startRun", { workers: CORES }, [first.checkpoint]);
  let last = first;
  while (!last.summary.isFinished) last = await nextGeneration(last);
  pause();
}

export function start(): void {
  if (!run.value || isTraining.value) return;
  trainingFault.value = "";
  setTraining(true);
  // The list of runs says whether the browser has agreed.
  attempt(askForPersistence(), () => undefined);
  attempt(train(run.value), (fault) => {
    pause();
    trainingFault.value = fault;
  });
}

/** Abandons the generation under way, which comes out the same when it is tried again. */
export function pause(): void {
  for (const engine of [breeder, ...players]) engine.stop();
  speed.value = 0;
  setTraining(false);
  void flush();
}
