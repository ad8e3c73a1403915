// Turns keys that go down and up into the presses that a game takes.

import type { Control } from "../engine/requests.ts";

export interface Repeat {
  delay: number;
  interval: number;
  down: number;
}

/** Enough to cross any board, which is what an interval of zero means. */
const MOST_REPEATS = 44;

export class Hands {
  #pressed: Control[] = [];
  /** In the order that they went down, each with the time of its next repeat. */
  #held = new Map<Control, number>();

  press(control: Control, now: number, { delay, down }: Repeat): void {
    this.#pressed.push(control);
    this.#held.delete(control);
    if (control === "Left" || control === "Right") this.#held.set(control, now + delay);
    if (control === "SoftDrop") this.#held.set(control, now + down);
  }

  release(control: Control): void {
    this.#held.delete(control);
  }

  releaseAll(): void {
    this.#held.clear();
    this.#pressed = [];
  }

  /** What is due. Of left and right, only the later one repeats. */
  take(now: number, { interval, down }: Repeat): Control[] {
    const side = [...this.#held.keys()].findLast((control) => control !== "SoftDrop");
    const repeats: Control[] = [];
    for (const [control, due] of this.#held) {
      if (due > now) continue;
      const gap = control === "SoftDrop" ? down : interval;
      const count = Math.min(gap ? Math.floor((now - due) / gap) + 1 : Infinity, MOST_REPEATS);
      this.#held.set(control, Math.max(due + count * gap, now));
      if (control === side || control === "SoftDrop")
        repeats.push(...Array<Control>(count).fill(control));
    }
    return [...repeats, ...this.#pressed.splice(0)];
  }
}
