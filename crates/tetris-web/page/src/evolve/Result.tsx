// The kept brain: its score on fresh games, and ways to take it along.

import type { VNode } from "preact";
import { KEPT_BRAIN } from "../agents.ts";
import { descriptionOf, linkOfGame } from "../games.ts";
import { go } from "../link.ts";
import { Button } from "../parts/Button.tsx";
import { ScoreText } from "../parts/ScoreText.tsx";
import { copy, save } from "../saving.ts";
import { keptScorer } from "./keptScore.ts";
import { gameOf, isTraining, type Run } from "./state.ts";

function Scored({ run }: { run: Run }): VNode {
  const scoring = keptScorer.scoring.value;
  const countsPieces = run.summary.validationUnit === "pieces";
  const objective = countsPieces ? " --objective pieces" : "";
  const command = `tetris eval best.brain ${scoring.score?.arguments}${objective}`;
  return (
    <>
      <ScoreText scoring={scoring} of={countsPieces ? "pieces" : "main"} />
      {scoring.isCurrent && (
        <>
          <p class="help">
            It was neither trained nor chosen on these games. This command gives the same score:
          </p>
          <div class="command">
            <code>
              {command.split(/(?<= )(?=--)/).map((part) => (
                <span key={part}>{part}</span>
              ))}
            </code>
            <Button
              icon="copy"
              label="Copy the command"
              isPlain
              onClick={() => copy(command, "Command")}
            />
          </div>
        </>
      )}
    </>
  );
}

export function Result({ run }: { run: Run }): VNode {
  const watch = (): void => {
    const game = gameOf(run, "0");
    go("watch", [
      ...linkOfGame(game),
      ["agent", KEPT_BRAIN],
      ["run", run.id],
      ["agent", descriptionOf(game).helper],
    ]);
  };
  return (
    <section class="card result">
      <h2>Kept brain, from generation {run.summary.kept?.number}</h2>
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
      {isTraining.value ? (
        <p class="help">
          It is the best so far on the test games. Pause to score it on fresh ones.
        </p>
      ) : (
        <Scored run={run} />
      )}
    </section>
  );
}
