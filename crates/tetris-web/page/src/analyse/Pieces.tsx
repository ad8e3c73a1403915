// The piece to be placed, the queue and the hold.

import type { VNode } from "preact";
import { useId } from "preact/hooks";
import type { Position } from "../engine/protocol.ts";
import { Piece } from "../parts/Board.tsx";
import { Field } from "../parts/Field.tsx";
import { LONGEST_QUEUE, pieceLetters, readPieces } from "./position.ts";
import { setPosition } from "./question.ts";

export function Pieces({ position, hasHold }: { position: Position; hasHold: boolean }): VNode {
  const id = useId();
  const piece = position.queue.charAt(0);
  const queue = position.queue.slice(1);
  const setQueue = (text: string): Promise<void> =>
    new Promise((resolve) => {
      resolve(setPosition({ ...position, queue: piece + readPieces(text, LONGEST_QUEUE - 1) }));
    });
  return (
    <>
      <div class="palette" role="group" aria-label="Piece">
        <span>Piece</span>
        {pieceLetters().map((letter) => (
          <button
            key={letter}
            type="button"
            aria-pressed={letter === piece}
            onClick={() => setPosition({ ...position, queue: letter + queue })}
          >
            <Piece piece={letter} />
          </button>
        ))}
      </div>
      <div class="labelled">
        <label for={`${id}-queue`}>Queue</label>
        <Field id={`${id}-queue`} placeholder="none" value={queue} onCommit={setQueue} />
      </div>
      {hasHold && (
        <div class="labelled">
          <label for={`${id}-hold`}>Hold</label>
          <select
            id={`${id}-hold`}
            value={position.hold}
            onChange={({ currentTarget }) =>
              setPosition({ ...position, hold: currentTarget.value })
            }
          >
            <option value="">none</option>
            {pieceLetters().map((letter) => (
              <option key={letter}>{letter}</option>
            ))}
          </select>
        </div>
      )}
    </>
  );
}
