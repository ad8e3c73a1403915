// What the agent makes of the question. It is worked out anew after every change.

import { batch, signal } from "@preact/signals";
import { Engine } from "../engine/Engine.ts";
import type { Analysis } from "../engine/protocol.ts";
import { attempt } from "../notices.ts";
import { type Question, question } from "./question.ts";

export interface Answer {
  /** What it is the answer to, which may have been changed since. */
  asked: Question;
  analysis?: Analysis;
  fault?: string;
}

/** In milliseconds: how long a question must stand still, and when outdated work is abandoned. */
const SETTLING = 60;
const PATIENCE = 300;

export const answer = signal<Answer | null>(null);
/** The step of the line that is shown, from 0. */
export const shownStep = signal(0);
/** The index of the candidate that the visitor looks at, in place of the agent's own move. */
export const pickedPlace = signal<number | null>(null);

export function showStep(step: number): void {
  batch(() => {
    shownStep.value = step;
    pickedPlace.value = null;
  });
}

const engine = new Engine();
let timer: number | undefined;
/** When the engine was last asked, while it has not answered. */
let busySince = Infinity;

function give(given: Answer): void {
  if (question.peek() !== given.asked) return;
  busySince = Infinity;
  answer.value = given;
}

function workOut(asked: Question): void {
  if (performance.now() - busySince > PATIENCE) engine.stop();
  busySince = performance.now();
  const { player: agent, game, position } = asked;
  attempt(
    engine.ask("analyse", { agent, game, position }).then((analysis) => give({ asked, analysis })),
    (fault) => give({ asked, fault }),
  );
}

question.subscribe((asked) => {
  showStep(0);
  clearTimeout(timer);
  if (asked) timer = window.setTimeout(() => workOut(asked), SETTLING);
});
