// One watched agent: its board, and its score.

import type { VNode } from "preact";
import { titleOf } from "../agents.ts";
import type { Frame } from "../engine/protocol.ts";
import { AgentMenu } from "../parts/AgentMenu.tsx";
import { Board, Counters, Queue } from "../parts/Board.tsx";
import { Button } from "../parts/Button.tsx";
import { Fault } from "../parts/Fault.tsx";
import { ScoreText } from "../parts/ScoreText.tsx";
import { removeSeat, seatPlayer, suit } from "./cast.ts";
import { chosenKey } from "./lineup.ts";
import type { Seat } from "./seats.ts";

interface Props {
  seat: Seat;
  place: number;
  frame?: Frame;
  isRemovable: boolean;
  showsScore: boolean;
}

export function Contestant({ seat, place, frame, isRemovable, showsScore }: Props): VNode {
  const { key, player, fault, scorer } = seat;
  const title = titleOf(player);
  const isChosen = key === chosenKey.value;
  return (
    <section class={isChosen ? "contestant chosen" : "contestant"} aria-label={title}>
      <header>
        <AgentMenu player={player} onChoose={(other) => seatPlayer(place, other)} />
        {isRemovable && (
          <Button icon="close" label={`Remove ${title}`} isPlain onClick={() => removeSeat(key)} />
        )}
        {player.generation !== undefined && <p class="help">from generation {player.generation}</p>}
      </header>
      {fault ? (
        <div class="benched">
          <Fault>{fault}</Fault>
          <Button onClick={() => suit(key)}>Use its game</Button>
        </div>
      ) : (
        <button
          type="button"
          class="table"
          aria-label={`Show the reasons of ${title}`}
          aria-pressed={isChosen}
          onClick={() => (chosenKey.value = key)}
        >
          {frame ? <Board frame={frame} label={`The board of ${title}`} /> : <div class="board" />}
          {frame && <Queue frame={frame} />}
        </button>
      )}
      {frame && <Counters frame={frame} but={showsScore ? [] : ["score", "spins"]} />}
      {frame && <ScoreText scoring={scorer.scoring.value} />}
    </section>
  );
}
