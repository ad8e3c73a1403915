import { useEffect, useState } from "preact/hooks";
import type { Agent, Game, Score } from "../engine/requests.ts";
import { useEngine, useSteady } from "../hooks.ts";
import { attempt } from "../notices.ts";

/** The effort of `tetris eval`. Each below it is about ten times as quick. */
export const FULL_EFFORT = 2;

export interface Scoring {
  score?: Score;
  /** Whether `score` is of the agent and the game as they are now. */
  isCurrent: boolean;
  isWorking: boolean;
  fault?: string;
}

/** An agent's score, quickly at first and then with more and more effort, up to `most`. */
export function useScore(anyAgent: Agent, anyGame: Game, most: number): Scoring {
  const engine = useEngine();
  const task = useSteady({ agent: anyAgent, game: anyGame });
  const [last, setLast] = useState<{
    task: object;
    effort: number;
    score?: Score;
    fault?: string;
  }>();
  const isCurrent = last?.task === task;
  const effort = isCurrent ? last.effort + 1 : 0;
  useEffect(() => {
    if (effort > most) return;
    let isBusy = false;
    const measure = async (): Promise<void> => {
      isBusy = true;
      const score = await engine.ask("score", { ...task, effort });
      isBusy = false;
      setLast({ task, effort, score });
    };
    const fail = (fault: string): void => setLast({ task, effort: FULL_EFFORT, fault });
    // While a slider is dragged, the task changes faster than any score comes.
    const timer = setTimeout(() => attempt(measure(), fail), effort ? 0 : 120);
    return () => {
      clearTimeout(timer);
      if (isBusy) engine.stop();
    };
  }, [engine, task, effort, most]);
  return {
    score: last?.score,
    fault: isCurrent ? last.fault : undefined,
    isCurrent,
    isWorking: effort <= most,
  };
}
