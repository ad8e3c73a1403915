// The fittest members at play.

import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Engine } from "../engine/Engine.ts";
import type { Agent, Game, Stepped } from "../engine/requests.ts";
import { useEngine, useFrames, useLatest, useSteady } from "../hooks.ts";
import { attempt } from "../notices.ts";
import { Board, Counters } from "../parts/Board.tsx";
import { gameOf, leaders, type Run } from "./state.ts";

const STAND_INS = ["random", "gaps", "lame", "dt-20"].map((name) => ({ name }));
const PIECES_A_SECOND = matchMedia("(prefers-reduced-motion)").matches ? 1 : 10;
/** The moves' time for which a game that is over stays up. */
const RESTS = PIECES_A_SECOND;

interface Props {
  engine: Engine;
  id: number;
  agent: Agent;
  game: Game;
}

function Member({ engine, id, agent, game }: Props): VNode {
  const [shown, setShown] = useState<Stepped>();
  const latest = useLatest(agent);
  const pace = useRef({ due: 1, rests: 0, isSeating: false });
  const [isStarted, setStarted] = useState(false);
  useEffect(() => {
    const started = engine.ask("watch", {
      id,
      agents: [latest.current],
      game: { ...game, number: 1000 * id },
    });
    // Whatever is wrong with the game, the run says so.
    attempt(
      started.then(() => setStarted(true)),
      () => undefined,
    );
  }, [engine, id, game, latest]);
  useEffect(() => {
    pace.current.isSeating = true;
  }, [agent]);
  useFrames(isStarted, async (seconds) => {
    const own = pace.current;
    own.due += seconds * PIECES_A_SECOND;
    if (own.due < 1) return;
    own.due %= 1;
    own.rests = shown?.isOver ? own.rests + 1 : 0;
    if (own.isSeating) {
      own.isSeating = false;
      await engine.ask("seat", { id, agents: [agent] });
    }
    const startsNextGame = own.rests > RESTS;
    setShown(await engine.ask("step", { id, steps: { count: 1, startsNextGame } }));
  });
  const frame = shown?.frames[0];
  return (
    <figure class="member">
      {frame ? (
        <Board frame={{ ...frame, sky: 0, falling: null }} label={`The board of ${agent.name}`} />
      ) : (
        <div class="board" />
      )}
      <figcaption>
        <b>{agent.name}</b>
        {frame && <Counters frame={frame} only={["lines"]} />}
      </figcaption>
    </figure>
  );
}

function Boards({ agents, game }: { agents: Agent[]; game: Game }): VNode {
  const engine = useEngine();
  const steady = useSteady(game);
  // A learner has one leader, which then plays on every board.
  const seated = STAND_INS.map((standIn, place) => agents[place] ?? agents[0] ?? standIn);
  return (
    <div class="members">
      {seated.map((agent, id) => (
        <Member key={id} engine={engine} id={id} agent={agent} game={steady} />
      ))}
    </div>
  );
}

export function Members({ run }: { run: Run }): VNode {
  const game = gameOf(run, "1");
  const hasOwn = leaders.value.length > 0;
  return (
    <section class="card">
      <header>
        <h2>{hasOwn ? "The fittest at play" : "Built-in players"}</h2>
        <span class="help">
          {hasOwn ? run.summary.game : "Your run's best take these boards after a generation."}
        </span>
      </header>
      <Boards key={JSON.stringify([run.id, game])} agents={leaders.value} game={game} />
    </section>
  );
}
