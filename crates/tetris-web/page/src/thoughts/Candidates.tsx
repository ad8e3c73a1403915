// Every place that the piece could go to.

import type { VNode } from "preact";
import type { Candidate, Frame } from "../engine/protocol.ts";
import { counted, rounded } from "../figures.ts";
import { Blocks, byPiece } from "../parts/Blocks.tsx";

interface Props {
  frame: Frame;
  all: Candidate[];
  picked: number;
  onPick: (place: number) => void;
}

const MOVES: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export function Candidates({ frame, all, picked, onPick }: Props): VNode {
  const rows = all.flatMap(({ aim }) => aim.cells.map(([, y]) => y));
  const bottom = Math.max(0, Math.min(...rows) - 1);
  const top = Math.max(Math.max(...rows) + 1, bottom + 5);
  const stack = byPiece(frame.rows).flatMap(([, cells]) => cells);
  const move = (event: KeyboardEvent): void => {
    const next = picked + (MOVES[event.key] ?? NaN);
    const button = (event.currentTarget as HTMLElement).children[next];
    if (!(button instanceof HTMLElement)) return;
    event.preventDefault();
    button.focus();
  };
  return (
    <section class="card">
      <header>
        <h2>{counted(all.length, "candidate")}</h2>
        <span class="help">
          Best first{frame.queue.length > 0 && ", by the score looking ahead"}. Pick one to see it
          on the board, with its reasons.
        </span>
      </header>
      <div class="candidates" role="radiogroup" aria-label="Candidates" onKeyDown={move}>
        {all.map(({ aim, score, isChosen }, place) => (
          <button
            key={place}
            type="button"
            role="radio"
            aria-checked={place === picked}
            tabIndex={place === picked ? 0 : -1}
            onFocus={() => onPick(place)}
            onClick={() => onPick(place)}
          >
            <svg
              viewBox={`0 ${-10 * top} ${10 * frame.width} ${10 * (top - bottom)}`}
              aria-hidden="true"
            >
              <Blocks piece="#" cells={stack} look="dim" />
              <Blocks {...aim} />
            </svg>
            <span>
              {isChosen && <b>plays </b>}
              {rounded(score)}
            </span>
          </button>
        ))}
      </div>
    </section>
  );
}
