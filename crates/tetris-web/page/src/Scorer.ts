// An agent's score, quickly at first and then with more and more effort.

import { signal } from "@preact/signals";
import { Engine } from "./engine/Engine.ts";
import type { Agent, Game, Score } from "./engine/protocol.ts";
import { attempt } from "./notices.ts";

/** The effort of `tetris eval`. Each below it is about ten times as quick. */
export const FULL_EFFORT = 2;
export const USUAL_EFFORT = 1;
/** In milliseconds. While a slider is dragged, the agent changes faster than any score comes. */
const SETTLING = 120;

export interface Scoring {
  score?: Score;
  /** Whether `score` is of the agent and the game as they are now. */
  isCurrent: boolean;
  isWorking: boolean;
  fault?: string;
}

interface Task {
  agent: Agent;
  game: Game;
}

export class Scorer {
  readonly scoring = signal<Scoring>({ isCurrent: false, isWorking: false });
  #engine = new Engine({ startsLight: true });
  /** As JSON. */
  #task = "";
  #nextEffort = 0;
  #mostEffort = 0;
  #timer?: number;

  /** Goes on from where it is, if it was last asked about the same agent and game. */
  measure(agent: Agent, game: Game, mostEffort: number): void {
    const task = { agent, game: { ...game, number: 0 } };
    if (JSON.stringify(task) !== this.#task) {
      this.stop();
      this.#task = JSON.stringify(task);
      this.#nextEffort = 0;
      this.#update({ isCurrent: false, fault: undefined });
    }
    this.#mostEffort = mostEffort;
    if (this.scoring.peek().isWorking || this.#nextEffort > mostEffort) return;
    this.#update({ isWorking: true, fault: undefined });
    const fail = (fault: string): void => this.#update({ isWorking: false, fault });
    this.#timer = window.setTimeout(() => attempt(this.#work(task), fail), SETTLING);
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#engine.stop();
    this.#update({ isWorking: false });
  }

  async #work(task: Task): Promise<void> {
    while (this.#nextEffort <= this.#mostEffort) {
      const score = await this.#engine.ask("score", { ...task, effort: this.#nextEffort });
      this.#nextEffort += 1;
      this.#update({ score, isCurrent: true });
    }
    this.stop();
  }

  #update(changes: Partial<Scoring>): void {
    this.scoring.value = { ...this.scoring.peek(), ...changes };
  }
}
