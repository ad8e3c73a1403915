// One engine breeds, and one for each core plays the games.

import { batch } from "@preact/signals";
import { Engine } from "../engine/Engine.ts";
import { files } from "../engine/files.ts";
import type { Bytes } from "../engine/requests.ts";
import { attempt, notice } from "../notices.ts";
import { advice, isTraining, leaders, type Run, run, runOf, speed } from "./state.ts";
import { storeRun } from "./storage.ts";

export const CORES = navigator.hardwareConcurrency || 2;

const breeder = new Engine();
const players = Array.from({ length: CORES }, () => new Engine());

/** Marks this tab, so that a reload goes on training and a new tab does not. */
const MARK = "tetris-lab.training";

export function wasTraining(): boolean {
  return sessionStorage.getItem(MARK) === "true";
}

function setTraining(isOn: boolean): void {
  isTraining.value = isOn;
  // Without storage there is no run to go on with either.
  attempt(
    Promise.resolve().then(() => sessionStorage.setItem(MARK, String(isOn))),
    () => undefined,
  );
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

async function nextGeneration(last: Run): Promise<Run> {
  const began = performance.now();
  let { value, parts } = await breeder.call("train", {});
  while (!value) ({ value, parts } = await breeder.call("train", {}, await answer(parts)));
  const next = runOf(last.id, { value: value.run, parts });
  const told = value.advice;
  batch(() => {
    run.value = next;
    advice.value = [...new Set([...advice.value, ...told])];
    speed.value =
      ((next.summary.pieces - last.summary.pieces) * 1000) / (performance.now() - began);
    leaders.value = parts.slice(2).map((bytes, place) => {
      const file = `leader ${place + 1}.brain`;
      files.set(file, bytes);
      return { name: `No. ${place + 1}`, file };
    });
  });
  storeRun(next);
  return next;
}

async function train(first: Run): Promise<void> {
  await breeder.call("startRun", { workers: CORES }, [first.checkpoint]);
  for (let last = first; !last.summary.isFinished;) last = await nextGeneration(last);
  pause();
}

export function start(): void {
  if (!run.value || isTraining.value) return;
  setTraining(true);
  attempt(train(run.value), (text) => {
    pause();
    notice.value = { text, isError: true };
  });
}

/** Abandons the generation under way, which comes out the same when it is tried again. */
export function pause(): void {
  for (const engine of [breeder, ...players]) engine.stop();
  speed.value = 0;
  setTraining(false);
}
