// A frame's well, and what stands beside it.

import type { ComponentChildren, VNode } from "preact";
import type { Frame } from "../engine/protocol.ts";
import { catalogue } from "../engine/shared.ts";
import { grouped } from "../figures.ts";
import { Blocks, byPiece } from "./Blocks.tsx";

interface Props {
  frame: Frame;
  label: string;
  /** Whether the aim is shown also while a piece falls. */
  isHinting?: boolean;
  /** Drawn on top, in tenths of a cell. */
  children?: ComponentChildren;
}

export function Board({ frame, label, isHinting, children }: Props): VNode {
  const { falling, aim, end } = frame;
  const width = 10 * frame.width;
  const height = 10 * frame.height;
  const top = height + 10 * frame.sky;
  const pending = Math.min(10 * frame.pending, height);
  const lines = [
    ...Array.from({ length: frame.width - 1 }, (_, x) => `M${10 * x + 10} 0v${-height}`),
    ...Array.from({ length: frame.height - 1 }, (_, y) => `M0 ${-10 * y - 10}h${width}`),
  ];
  return (
    <svg
      class={end ? "board over" : "board"}
      viewBox={`-3 ${-top - 3} ${width + 6} ${top + 6}`}
      style={{ "--shape": (width + 6) / (top + 6) }}
      role="img"
      aria-label={label}
    >
      <rect class="well" x={-2.5} y={-height - 2.5} width={width + 5} height={height + 5} rx={4} />
      <path class="grid" d={lines.join("")} />
      {byPiece(frame.rows.slice(0, frame.height + frame.sky)).map(([piece, cells]) => (
        <Blocks key={piece} piece={piece} cells={cells} />
      ))}
      {falling && <Blocks piece={falling.piece} cells={falling.ghost} look="ghost" />}
      {aim && (isHinting || !falling) && <Blocks {...aim} look={falling ? "hint" : "aim"} />}
      {falling && <Blocks piece={falling.piece} cells={falling.cells} />}
      {pending > 0 && (
        <rect class="pending" x={-2.8} y={-pending} width={2.6} height={pending} rx={1.3} />
      )}
      {children}
    </svg>
  );
}

export function Piece({ piece }: { piece: string | null }): VNode {
  const cells = (piece && catalogue.shapes[piece]) || [];
  const size = (axis: 0 | 1): number => 10 * Math.max(0, ...cells.map((cell) => cell[axis] + 1));
  return (
    <svg
      class="piece"
      viewBox={`${size(0) / 2 - 20} ${-size(1) / 2 - 10} 40 20`}
      role="img"
      aria-label={piece ?? "none"}
    >
      {piece && <Blocks piece={piece} cells={cells} />}
    </svg>
  );
}

/** The hold and the pieces shown ahead, in a game that has any. */
export function Queue({ frame }: { frame: Frame }): VNode | null {
  if (!frame.hasHold && !frame.queue.length) return null;
  return (
    <div class="queue">
      {frame.hasHold && <span>hold</span>}
      {frame.hasHold && <Piece piece={frame.hold} />}
      <span>next</span>
      {frame.queue.slice(0, 5).map((piece, place) => (
        <Piece key={place} piece={piece} />
      ))}
    </div>
  );
}

interface CounterProps {
  frame: Frame;
  only?: string[];
  but?: string[];
}

/** What the game counts: all of it, `only` some, or all `but` some. */
export function Counters({ frame, only, but }: CounterProps): VNode {
  return (
    <dl class="counters">
      {frame.counters
        .filter(({ name }) => only?.includes(name) ?? !but?.includes(name))
        .map(({ name, count }) => (
          <div key={name}>
            <dt>{count === 1 ? name.replace(/s$/, "") : name}</dt>
            <dd>{grouped(count)}</dd>
          </div>
        ))}
    </dl>
  );
}
