// Cells as SVG, in units of a tenth of a cell. Each piece has a mark as well as a colour.

import type { VNode } from "preact";
import type { Cells } from "../engine/requests.ts";

/** From a cell's middle. */
const MARKS: Record<string, string> = {
  I: "m-2 0h4",
  O: "m-1.8 0a1.8 1.8 0 1 0 3.6 0a1.8 1.8 0 1 0-3.6 0",
  T: "m0-1.8l2 3.4h-4z",
  S: "m-1.7 1.7l3.4-3.4",
  Z: "m-1.7-1.7l3.4 3.4",
  J: "m0-2v4",
  L: "m-2 0h4m-2-2v4",
};
const SQUARE =
  "m-2.8-4.6h5.6a1.8 1.8 0 0 1 1.8 1.8v5.6a1.8 1.8 0 0 1-1.8 1.8h-5.6a1.8 1.8 0 0 1-1.8-1.8v-5.6a1.8 1.8 0 0 1 1.8-1.8z";

/** The floor is at 0, and up is below zero. */
const each = (cells: Cells, shape: string): string =>
  cells.map(([x, y]) => `M${10 * x + 5} ${-10 * y - 5}${shape}`).join("");

interface Props {
  piece: string;
  cells: Cells;
  look?: "ghost" | "aim" | "hint" | "dim";
}

export function Blocks({ piece, cells, look }: Props): VNode {
  const mark = MARKS[piece];
  return (
    <g class={`blocks ${mark ? piece : "garbage"} ${look ?? ""}`}>
      <path class="body" d={each(cells, SQUARE)} />
      {mark && <path class="mark" d={each(cells, mark)} />}
    </g>
  );
}

/** The cells of `rows`, by what fills them. */
export function byPiece(rows: string[]): [string, Cells][] {
  const found: Record<string, Cells> = {};
  rows.forEach((row, y) => {
    [...row].forEach((letter, x) => letter === "." || (found[letter] ??= []).push([x, y]));
  });
  return Object.entries(found);
}
