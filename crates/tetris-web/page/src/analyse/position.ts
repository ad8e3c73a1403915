// A position: a board, the piece to be placed, those that follow it, and the hold.

import type { Frame, Position } from "../engine/protocol.ts";
import { catalogue } from "../engine/shared.ts";
import { pairIf, type Pairs } from "../link.ts";

export const EMPTY = ".";
const FILLED = "X";
/** Between the rows of a link, which has them from the top down as they are drawn. */
const ROW_END = "-";
export const LONGEST_QUEUE = 15;

export interface Size {
  width: number;
  height: number;
}

export const pieceLetters = (): string[] => Object.keys(catalogue.shapes);

export const isFilled = ({ rows }: Position, x: number, y: number): boolean =>
  (rows[y]?.[x] ?? EMPTY) !== EMPTY;

/** Without colours, and without the empty cells and rows that end it. */
function tidy(rows: string[]): string[] {
  const plain = rows.map((row) => row.replace(/[^.]/g, FILLED).replace(/\.+$/, ""));
  return plain.slice(0, plain.findLastIndex(Boolean) + 1);
}

export function withCell(position: Position, x: number, y: number, fills: boolean): Position {
  const length = Math.max(position.rows.length, y + 1);
  const rows = Array.from({ length }, (_, place) => position.rows[place] ?? "");
  const row = (rows[y] ?? "").padEnd(x, EMPTY);
  rows[y] = row.slice(0, x) + (fills ? FILLED : EMPTY) + row.slice(x + 1);
  return { ...position, rows: tidy(rows) };
}

export const fits = ({ rows }: Position, { width, height }: Size): boolean =>
  rows.length <= height && rows.every((row) => row.length <= width);

export function cropped(position: Position, { width, height }: Size): Position {
  return {
    ...position,
    rows: tidy(position.rows.slice(0, height).map((row) => row.slice(0, width))),
  };
}

/** Letters as people type them, such as `t, s z`. */
export function readPieces(text: string, most: number): string {
  const letters = [...text.toUpperCase().replace(/[\s,]/g, "")];
  const stray = letters.find((letter) => !pieceLetters().includes(letter));
  if (stray)
    throw new Error(`“${stray}” is no piece. Use the letters ${pieceLetters().join(", ")}.`);
  if (letters.length > most)
    throw new Error(`That is ${letters.length} pieces, and the limit is ${most}.`);
  return letters.join("");
}

/** A frame without pieces, such as most fumens have, takes those of `earlier`. */
export function positionOf(frame: Frame, earlier: Position): Position {
  const rows = tidy(frame.rows);
  if (!frame.current) return { ...earlier, rows };
  const queue = [frame.current, ...frame.queue].slice(0, LONGEST_QUEUE).join("");
  return { rows, queue, hold: frame.hold ?? "" };
}

export function linkOfPosition({ rows, queue, hold }: Position): Pairs {
  const board = rows.map((row) => row || EMPTY).toReversed();
  return [...pairIf("board", board.join(ROW_END)), ["queue", queue], ...pairIf("hold", hold)];
}

export function rowsOfLink(board: string): string[] {
  const stray = /[^-.X#IOTSZJL]/i.exec(board);
  if (stray)
    throw new Error(`board has “${stray[0]}”; use X for a block, . for none and - between rows`);
  return tidy(board.split(ROW_END).toReversed());
}
