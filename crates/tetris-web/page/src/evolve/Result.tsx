// The kept brain: its score on fresh games, and ways to take it along.

import type { VNode } from "preact";
import { go } from "../link.ts";
import { Button } from "../parts/Button.tsx";
import { ScoreText } from "../parts/ScoreText.tsx";
import { FULL_EFFORT, useScore } from "../parts/useScore.ts";
import { save } from "../saving.ts";
import { pairsOf, portable } from "../watch/cast.ts";
import { gameOf, keptAgent, type Run } from "./state.ts";

export function Result({ run }: { run: Run }): VNode {
  const { summary } = run;
  const agent = keptAgent(run);
  const scoring = useScore(
    agent,
    gameOf(run, summary.testSeed),
    summary.isFinished ? FULL_EFFORT : 1,
  );
  const watch = async (): Promise<void> => {
    const own = await portable({ ...agent, name: "your brain" });
    go("watch", pairsOf({ agents: [own, { name: "lame" }], game: gameOf(run, "0") }));
  };
  return (
    <section class="card result">
      <div>
        <h2>Kept brain, from generation {summary.kept?.number}</h2>
        <p class="help">Scored on games that it was neither trained nor chosen on.</p>
      </div>
      <ScoreText scoring={scoring} of={summary.validationUnit === "pieces" ? "pieces" : "main"} />
      <div class="row">
        <Button icon="eye" onClick={watch}>
          Watch it
        </Button>
        <Button icon="save" onClick={() => save("best.brain", run.brain)}>
          best.brain
        </Button>
        <Button icon="save" onClick={() => save("checkpoint", run.checkpoint)}>
          checkpoint
        </Button>
      </div>
    </section>
  );
}
