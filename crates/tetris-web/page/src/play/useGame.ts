// A person's game: its engine, its clock, and the keys that reach it.

import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Engine } from "../engine/Engine.ts";
import type { Control, Game, Passed, Sliders } from "../engine/requests.ts";
import { useFrames, useLatest } from "../hooks.ts";
import { attempt } from "../notices.ts";
import { Hands } from "./Hands.ts";
import { repeat } from "./keys.ts";
import type { Mode } from "./modes.ts";

export interface Playing {
  /** Of this game, once it has been started. */
  passed?: Passed;
  fault: string;
  hands: Hands;
  /** Lets no time pass. */
  press: (control: Control) => void;
}

export function useGame(
  engine: Engine,
  mode: Mode,
  game: Game,
  sliders: Sliders,
  isOn: boolean,
): Playing {
  const [hands] = useState(() => new Hands());
  const [last, setLast] = useState<{ game: Game; passed: Passed }>();
  const [fault, setFault] = useState("");
  const pass = useLatest(async (controls: Control[], seconds: number): Promise<void> => {
    setLast({
      game,
      passed: await engine.ask("pass", { moment: { ...sliders, controls, seconds } }),
    });
  });
  useEffect(() => {
    const { helper, rival } = mode;
    let isWanted = true;
    setFault("");
    attempt(
      engine
        .ask("play", { helper, rival, game })
        .then(() => (isWanted ? pass.current([], 0) : undefined)),
      setFault,
    );
    return () => {
      isWanted = false;
    };
  }, [engine, mode, game, pass]);
  const passed = last?.game === game ? last.passed : undefined;
  const isRunning = isOn && passed?.isOver === false;
  // A plain effect runs after the next frame, and would drop a key that is pressed before then.
  useLayoutEffect(() => hands.releaseAll(), [hands, isRunning]);
  useFrames(isRunning, (seconds) => {
    const controls = hands.take(performance.now(), repeat.value);
    return pass.current(sliders.autopilot ? [] : controls, seconds);
  });
  return { passed, fault, hands, press: (control) => attempt(pass.current([control], 0)) };
}
