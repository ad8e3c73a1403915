// A board to draw on with the mouse, a finger or the arrow keys and Space.

import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Frame } from "../engine/protocol.ts";
import { tell } from "../notices.ts";
import { Board } from "../parts/Board.tsx";
import { shownStep, showStep } from "./answer.ts";
import { isFilled, withCell } from "./position.ts";
import { question, setPosition } from "./question.ts";

interface Cell {
  x: number;
  y: number;
}

const ARROWS: Record<string, Cell> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: 1 },
  ArrowDown: { x: 0, y: -1 },
};

const within = (value: number, count: number): number =>
  Math.min(Math.max(Math.floor(value), 0), count - 1);

/** The cells after `from`, up to `to`. A quick hand is seen only here and there along its way. */
function cellsBetween(from: Cell, to: Cell): Cell[] {
  const length = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
  return Array.from({ length }, (_, place) => ({
    x: Math.round(from.x + ((to.x - from.x) * (place + 1)) / length),
    y: Math.round(from.y + ((to.y - from.y) * (place + 1)) / length),
  }));
}

function paint({ x, y }: Cell, fills: boolean, goesOn: boolean): void {
  const position = question.value?.position;
  if (position && isFilled(position, x, y) !== fills)
    setPosition(withCell(position, x, y, fills), goesOn);
}

/** Fills an empty cell or empties a filled one, and says which. A later step is not drawn on. */
function toggle(cell: Cell): boolean | undefined {
  if (!question.value) return undefined;
  if (shownStep.value > 0) {
    showStep(0);
    tell("You can draw now, on the first move. To change a later one, press Edit from here.");
    return undefined;
  }
  const fills = !isFilled(question.value.position, cell.x, cell.y);
  paint(cell, fills, false);
  return fills;
}

export function Easel({ frame }: { frame: Frame }): VNode {
  const { width, height } = frame;
  const easel = useRef<HTMLDivElement>(null);
  const stroke = useRef<{ last: Cell; fills: boolean } | null>(null);
  const [wanted, setCursor] = useState<Cell>({ x: 0, y: 0 });
  const cursor = { x: within(wanted.x, width), y: within(wanted.y, height) };

  const cellAt = ({ clientX, clientY }: PointerEvent): Cell => {
    const drawn = easel.current?.querySelector("svg")?.getScreenCTM()?.inverse();
    const point = new DOMPoint(clientX, clientY).matrixTransform(drawn);
    return { x: within(point.x / 10, width), y: within(-point.y / 10, height) };
  };
  const begin = (event: PointerEvent): void => {
    if (event.button !== 0) return;
    easel.current?.setPointerCapture(event.pointerId);
    const last = cellAt(event);
    const fills = toggle(last);
    stroke.current = fills === undefined ? null : { last, fills };
  };
  const draw = (event: PointerEvent): void => {
    if (!stroke.current) return;
    const { last, fills } = stroke.current;
    const reached = cellAt(event);
    for (const cell of cellsBetween(last, reached)) paint(cell, fills, true);
    stroke.current = { last: reached, fills };
  };
  const press = (event: KeyboardEvent): void => {
    const arrow = ARROWS[event.key];
    if (!arrow && event.key !== " ") return;
    event.preventDefault();
    if (arrow) setCursor({ x: cursor.x + arrow.x, y: cursor.y + arrow.y });
    else toggle(cursor);
  };

  return (
    <div
      class="easel"
      ref={easel}
      role="application"
      aria-label="Board to draw on. The arrow keys choose a cell, and Space fills or empties it."
      tabIndex={0}
      onPointerDown={begin}
      onPointerMove={draw}
      onLostPointerCapture={() => (stroke.current = null)}
      onKeyDown={press}
    >
      <Board frame={frame} label="The position">
        <rect
          class="cursor"
          x={10 * cursor.x}
          y={-10 * cursor.y - 10}
          width={10}
          height={10}
          rx={2}
        />
      </Board>
    </div>
  );
}
