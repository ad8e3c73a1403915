// The score of the kept brain. It is taken only while training rests, which needs every core.

import { shownScreen } from "../link.ts";
import { FULL_EFFORT, Scorer, USUAL_EFFORT } from "../Scorer.ts";
import { whenChanged } from "../work.ts";
import { gameOf, isTraining, keptAgent, run } from "./state.ts";

export const keptScorer = new Scorer();

const isWanted = (): boolean => shownScreen.value === "evolve" && !isTraining.value;

whenChanged(
  () => isWanted() && [run.value?.id, run.value?.summary.done, run.value?.summary.isFinished],
  () => {
    const shown = run.value;
    if (!isWanted() || !shown?.summary.kept) return keptScorer.stop();
    const { testSeed, isFinished } = shown.summary;
    const effort = isFinished ? FULL_EFFORT : USUAL_EFFORT;
    keptScorer.measure(keptAgent(shown), gameOf(shown, testSeed), effort);
  },
);
