// The fittest members at play.

import type { VNode } from "preact";
import type { Summary } from "../engine/protocol.ts";
import { Board, Counters } from "../parts/Board.tsx";
import { boards, players } from "./boards.ts";
import { leaders } from "./state.ts";

function Member({ name, place }: { name: string; place: number }): VNode {
  const frame = boards.value[place]?.frames[0];
  return (
    <figure class="member">
      {frame ? (
        <Board frame={{ ...frame, sky: 0, falling: null }} label={`The board of ${name}`} />
      ) : (
        <div class="board" />
      )}
      <figcaption>
        <b>{name}</b>
        {frame && <Counters frame={frame} only={["lines"]} />}
      </figcaption>
    </figure>
  );
}

export function Members({ summary }: { summary: Summary }): VNode {
  const hasOwn = leaders.value.length > 0;
  return (
    <section class="card">
      <header>
        <h2>{hasOwn ? "The fittest at play" : "Built-in players"}</h2>
        <span class="help">
          {hasOwn ? summary.game : "Your run's best take these boards after a generation."}
        </span>
      </header>
      <div class="members">
        {players.value.map(({ name }, place) => (
          <Member key={place} name={name} place={place} />
        ))}
      </div>
    </section>
  );
}
