// The moves that the agent makes with the given pieces, one after another.

import type { VNode } from "preact";
import type { Analysis, Position } from "../engine/protocol.ts";
import { Counters, Piece } from "../parts/Board.tsx";
import { Button } from "../parts/Button.tsx";
import { shownStep, showStep } from "./answer.ts";
import { positionOf } from "./position.ts";
import { setPosition } from "./question.ts";

export function Line({ analysis, position }: { analysis: Analysis; position: Position }): VNode {
  const { steps } = analysis;
  const place = shownStep.value;
  const shown = steps[place];
  const isLost = steps.at(-1)?.frame.end === "lost";
  const goOnFromHere = (): void => {
    if (!shown) return;
    const { rows, hold } = positionOf(shown.frame, position);
    // With no given piece left, the same ones come again.
    setPosition({ rows, hold, queue: shown.queue || position.queue });
  };
  return (
    <>
      <ol class="line" aria-label="Its line">
        {steps.map(({ frame: { aim } }, step) => (
          <li key={step}>
            <button
              type="button"
              aria-current={step === place ? "step" : undefined}
              onClick={() => showStep(step)}
            >
              {aim && <Piece piece={aim.piece} />}
              {aim ? `move ${step + 1}` : isLost ? "lost" : "result"}
            </button>
          </li>
        ))}
      </ol>
      <div class="row">
        <Button
          icon="back"
          label="One step back"
          disabled={!place}
          onClick={() => showStep(place - 1)}
        />
        <Button
          icon="step"
          label="One step on"
          disabled={place === steps.length - 1}
          onClick={() => showStep(place + 1)}
        />
        <Button icon="pencil" disabled={!place} onClick={goOnFromHere}>
          Edit from here
        </Button>
      </div>
      {shown && <Counters frame={shown.frame} but={["score"]} />}
    </>
  );
}
