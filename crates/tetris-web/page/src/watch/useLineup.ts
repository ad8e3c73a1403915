// The watched games, kept going at some speed.

import { useEffect, useRef, useState } from "preact/hooks";
import type { Engine } from "../engine/Engine.ts";
import type { Stepped, Steps } from "../engine/requests.ts";
import { useFrames, useLatest, useSteady } from "../hooks.ts";
import { attempt } from "../notices.ts";
import { type Cast, titleOf } from "./cast.ts";

/** Steps a second. */
export const SPEEDS = [1, 2, 4, 8, 16, 30, 60, 250, 1000, 10_000, Infinity];
/** Above this speed a step is a whole piece, also for players that press keys. */
const FASTEST_KEYS = 60;
/** In seconds: how long one request should take at most, and how long the last boards stay up. */
const REQUEST = 0.03;
const INTERVAL = 2.5;

export interface Lineup {
  shown?: Stepped;
  fault: string;
  step: (steps: Steps) => Promise<void>;
}

interface Controls {
  /** Zero while paused. */
  speed: number;
  chosen: number;
}

export function useLineup(engine: Engine, cast: Cast, controls: Controls): Lineup {
  const [shown, setShown] = useState<Stepped>();
  const [fault, setFault] = useState("");
  const [started, setStarted] = useState<object>();
  const latest = useLatest({ cast, controls });
  const pace = useRef({ due: 0, most: 1, unshown: 0, waited: 0 });

  const step = async (steps: Steps): Promise<void> => {
    const { speed, chosen } = latest.current.controls;
    const all = { ...steps, chosen, wantsAlternatives: !speed };
    setShown(await engine.ask("step", { id: 0, steps: all }));
  };
  const refresh = useLatest(() => step({}));

  // Other weights take over in mid-game, but anything else starts it again.
  const table = useSteady({ names: cast.agents.map(({ name }) => name), game: cast.game });
  const agents = useSteady(cast.agents);
  const isStarted = started === table;
  useEffect(() => {
    const named = latest.current.cast.agents.map((agent) => ({
      ...agent,
      name: agent.weights || agent.file ? titleOf(agent) : agent.name,
    }));
    setFault("");
    pace.current = { due: 0, most: 1, unshown: 0, waited: 0 };
    attempt(
      engine.ask("watch", { id: 0, agents: named, game: table.game }).then(() => setStarted(table)),
      setFault,
    );
    return () => engine.stop();
  }, [engine, table, latest]);
  useEffect(() => {
    if (isStarted) attempt(engine.ask("seat", { id: 0, agents }).then(() => refresh.current()));
  }, [engine, isStarted, agents, refresh]);
  const isPaused = !controls.speed;
  useEffect(() => {
    if (isStarted) attempt(refresh.current());
  }, [isStarted, isPaused, controls.chosen, refresh]);

  useFrames(isStarted && !isPaused, async (seconds) => {
    const own = pace.current;
    own.unshown += seconds;
    own.waited = shown?.isOver ? own.waited + seconds : 0;
    own.due = Math.min(own.due + (controls.speed * seconds || 0), own.most + 0.99);
    const count = shown?.isOver ? 0 : Math.floor(own.due);
    const startsNextGame = own.waited > INTERVAL;
    if (!count && !startsNextGame) return;
    const began = performance.now();
    const steps = {
      count,
      startsNextGame,
      byKeys: controls.speed <= FASTEST_KEYS,
      seconds: own.unshown,
    };
    Object.assign(own, { due: own.due - count, unshown: 0, waited: 0 });
    await step(steps);
    const took = (performance.now() - began) / 1000;
    if (count)
      own.most = Math.max(1, Math.floor(Math.min(2 * count + 2, (count * REQUEST) / took)));
  });
  return { shown: isStarted ? shown : undefined, fault, step };
}
