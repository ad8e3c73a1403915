// A line of play, one board at a time.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Line } from "../engine/protocol.ts";
import { copy } from "../saving.ts";
import { Board } from "./Board.tsx";
import { Button } from "./Button.tsx";

const LEAST_ROWS = 6;

/** The rows that show all of these lines. The empty ones above would only make the boards small. */
export function rowsFor(...lines: Line[]): number {
  const frames = lines.flatMap(({ steps }) => steps.map(({ frame }) => frame));
  const aimed = frames.flatMap(({ aim }) => aim?.cells.map(([, y]) => y + 1) ?? []);
  return Math.max(LEAST_ROWS, ...aimed, ...frames.map(({ rows }) => rows.length));
}

interface Props {
  title: string;
  line: Line;
  rows: number;
}

/** It starts at the first move, so another line needs another `key`. */
export function LineStepper({ title, line, rows }: Props): VNode | null {
  const [place, setPlace] = useState(0);
  const { steps, fumen } = line;
  const step = steps[place];
  if (!step) return null;
  const { frame, effect } = step;
  const moves = steps.length - 1;
  const move = frame.aim && `Move ${place + 1} of ${moves}: ${frame.aim.piece}`;
  const pieces = [frame.current, ...frame.queue].join("");
  return (
    <figure class="stepper" aria-label={title}>
      <b>{title}</b>
      <Board frame={{ ...frame, height: rows, sky: 0 }} label={title} />
      <figcaption>
        {move ? [move, effect].filter(Boolean).join(", ") : "The result"}
        <span class="help">
          {frame.hasHold && `queue ${pieces}, hold ${frame.hold ?? "empty"}`}&nbsp;
        </span>
      </figcaption>
      <div class="row">
        <Button
          icon="back"
          label="Earlier move"
          disabled={!place}
          onClick={() => setPlace(place - 1)}
        />
        <Button
          icon="step"
          label="Later move"
          disabled={place === moves}
          onClick={() => setPlace(place + 1)}
        />
        {fumen && (
          <Button icon="copy" onClick={() => copy(Promise.resolve(fumen), "Fumen")}>
            Fumen
          </Button>
        )}
      </div>
    </figure>
  );
}
