// Ways to order the work of a screen's owner, which goes on outside any component.

import { computed, effect, untracked } from "@preact/signals";
import { attempt } from "./notices.ts";

export type InTurn = <T>(work: () => Promise<T>) => Promise<T>;

/** Gives a function that starts each piece of work when the one before has ended. */
export function inTurns(): InTurn {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const done = last.then(work);
    last = done.catch(() => undefined);
    return done;
  };
}

/** Calls `act` at once, and again whenever the signals that `watch` reads give other contents. */
export function whenChanged(watch: () => unknown, act: () => void): () => void {
  const contents = computed(() => JSON.stringify(watch()));
  return contents.subscribe(() => act());
}

/** In seconds. After a stall or a hidden tab, nothing may jump. */
const LONGEST_FRAME = 0.1;

/**
 * While `isOn` says so, runs `each` for every frame that it can keep up with, given the seconds
 * since the last. The function that it returns ends that for good.
 */
export function everyFrame(
  isOn: () => boolean,
  each: (seconds: number) => Promise<void> | void,
): () => void {
  const isWanted = computed(isOn);
  return effect(() => {
    let isRunning = isWanted.value;
    const loop = async (): Promise<void> => {
      let last = performance.now();
      while (isRunning) {
        const now = await new Promise<number>(requestAnimationFrame);
        const seconds = Math.min(Math.max(now - last, 0) / 1000, LONGEST_FRAME);
        last = now;
        if (isRunning) await each(seconds);
      }
    };
    untracked(() => attempt(loop()));
    return () => {
      isRunning = false;
    };
  });
}
