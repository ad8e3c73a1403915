// The moves of the open recording that lost the most, each with a better line.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Review } from "../engine/protocol.ts";
import { fixed, grouped } from "../figures.ts";
import { Button } from "../parts/Button.tsx";
import { Fault } from "../parts/Fault.tsx";
import { LineStepper, rowsFor } from "../parts/LineStepper.tsx";
import type { Viewing } from "./Viewing.ts";

function Players({ review }: { review: Review }): VNode {
  return (
    <table class="reviewed">
      <thead>
        <tr>
          {["player", "moves", "same move", "loss per move", "blunders"].map((title) => (
            <th key={title}>{title}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {review.players.map(({ name, moves, agreement, meanLoss, blunders }) => (
          <tr key={name}>
            <td>{name}</td>
            <td>{grouped(moves)}</td>
            <td>{Math.round(100 * agreement)}%</td>
            <td>{fixed(meanLoss, 2)}</td>
            <td>{grouped(blunders)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Mistakes({ review, viewing }: { review: Review; viewing: Viewing }): VNode {
  const [picked, setPicked] = useState(0);
  const mistake = review.mistakes[picked];
  if (!mistake) return <p>It found no move worse than its own.</p>;
  const rows = rowsFor(mistake.played, mistake.better);
  const pick = (place: number, step: number): void => {
    setPicked(place);
    viewing.goTo(step);
  };
  return (
    <div class="mistakes">
      <ol aria-label="Moves that lost the most">
        {review.mistakes.map(({ player, game, number, step, loss, grade }, place) => (
          <li key={place}>
            <button type="button" aria-current={place === picked} onClick={() => pick(place, step)}>
              <b>
                {fixed(loss, 1)}, {grade}
              </b>{" "}
              {player}, game {game + 1}, move {number}
            </button>
          </li>
        ))}
      </ol>
      <div class="steppers" key={picked}>
        <LineStepper title="Played" line={mistake.played} rows={rows} />
        <LineStepper title="Better" line={mistake.better} rows={rows} />
      </div>
    </div>
  );
}

export function ReviewCard({ viewing }: { viewing: Viewing }): VNode {
  const { isWorking, result, fault } = viewing.reviewing.state.value;
  const game = viewing.shown.value?.game ?? 0;
  return (
    <section class="card" aria-label="Review" aria-busy={isWorking}>
      <header>
        <h2>Review</h2>
        <span class="help">
          {result
            ? `By ${result.agent}. Losses are its estimates, in ${result.unit}.`
            : "An agent finds the moves that lost the most, and shows better ones."}
        </span>
      </header>
      <div class="row">
        <Button icon="search" disabled={isWorking} onClick={() => viewing.review(game)}>
          Review this game
        </Button>
        {viewing.recording.games > 1 && (
          <Button disabled={isWorking} onClick={() => viewing.review(null)}>
            Review all games
          </Button>
        )}
        {isWorking && <Button onClick={() => viewing.reviewing.clear()}>Stop</Button>}
        {isWorking && <span class="help">Looking at each move…</span>}
      </div>
      <Fault>{fault}</Fault>
      {result && <Players review={result} />}
      {result && <Mistakes review={result} viewing={viewing} />}
    </section>
  );
}
