// A person's board, the rival's, and what is said over them.

import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Played } from "../engine/protocol.ts";
import { Board, Counters, Queue } from "../parts/Board.tsx";
import { Button } from "../parts/Button.tsx";
import type { Table } from "./Table.ts";

function ending({ frames: [own, other] }: Played, rival: string | null): string {
  if (own?.end === "capped") return "The pieces have run out";
  if (!other) return "Game over";
  if (own?.end && other.end) return "A draw";
  return own?.end ? `${rival} wins` : "You win";
}

function Cover({ table, played }: { table: Table; played: Played }): VNode | null {
  const phase = table.phase.value;
  if (phase === "running") return null;
  const isOver = phase === "over";
  const rung = table.rung.value;
  const hasWon = isOver && !played.frames[0]?.end;
  // Rungs count from 1, so the next one is at the index that this one's number is.
  const higher = hasWon && rung && table.description.ladder[rung.number];
  return (
    <div class="cover">
      {phase !== "ready" && (
        <p role="status">{isOver ? ending(played, table.rival.value) : "Paused"}</p>
      )}
      <Button isMain icon="play" onClick={() => (isOver ? table.restart() : table.resume())}>
        {{ ready: "Start", paused: "Resume", over: "Play again" }[phase]}
      </Button>
      {higher && <Button onClick={() => table.setUp(table.game.value, higher)}>Next rung</Button>}
    </div>
  );
}

export function Stage({ table }: { table: Table }): VNode {
  const played = table.played.value;
  const phase = table.phase.value;
  const rival = table.rival.value;
  const [own, other] = played?.frames ?? [];
  // A player is still pressing keys when a game ends, and they must not reach a button.
  const stage = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const isTyping = document.activeElement?.matches("select, [type=text]");
    const takesFocus = phase === "running" || (phase === "over" && !isTyping);
    if (takesFocus) stage.current?.focus({ preventScroll: true });
  }, [phase]);
  return (
    <div class={other ? "stage duel" : "stage"} ref={stage} tabIndex={-1}>
      <div class="own">
        {own && <Board frame={own} label="Your board" isHinting />}
        {played && <Cover table={table} played={played} />}
      </div>
      <div class="beside">
        {own && <Queue frame={own} />}
        {own && <Counters frame={own} but={["spins"]} />}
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
