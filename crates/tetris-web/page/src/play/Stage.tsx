// A person's board, the rival's, and what is said over them.

import type { ComponentChildren, VNode } from "preact";
import type { Passed } from "../engine/requests.ts";
import { Board, Counters, Queue } from "../parts/Board.tsx";

interface Props {
  passed?: Passed;
  rival?: string;
  /** What covers the board while nothing moves. */
  children?: ComponentChildren;
}

export function Stage({ passed, rival, children }: Props): VNode {
  const [own, other] = passed?.frames ?? [];
  return (
    <div class={rival ? "stage duel" : "stage"}>
      <div class="own">
        {own && <Board frame={own} label="Your board" isHinting />}
        {children && <div class="cover">{children}</div>}
      </div>
      <div class="beside">
        {own && <Queue frame={own} />}
        {own && <Counters frame={own} only={["score", "attack", "lines", "pieces"]} />}
      </div>
      {other && (
        <figure class="rival">
          <Board frame={other} label={`The board of ${rival}`} />
          <figcaption>
            <b>{rival}</b>
            <Counters frame={other} only={["attack"]} />
          </figcaption>
        </figure>
      )}
    </div>
  );
}
