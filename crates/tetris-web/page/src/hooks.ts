import { useEffect, useRef, useState } from "preact/hooks";
import { Engine } from "./engine/Engine.ts";
import { attempt } from "./notices.ts";

/** An engine that lasts as long as the component. */
export function useEngine(): Engine {
  const [engine] = useState(() => new Engine());
  useEffect(() => () => engine.stop(), [engine]);
  return engine;
}

/** The latest `value`, for work that outlasts a render. */
export function useLatest<T>(value: T): { readonly current: T } {
  const latest = useRef(value);
  latest.current = value;
  return latest;
}

/** While `isOn`, runs `each` for every frame that it can keep up with, given the seconds since the last. */
export function useFrames(isOn: boolean, each: (seconds: number) => Promise<void>): void {
  const latest = useLatest(each);
  useEffect(() => {
    let isRunning = isOn;
    const loop = async (): Promise<void> => {
      let last = performance.now();
      while (isRunning) {
        const now = await new Promise<number>(requestAnimationFrame);
        // After a stall or a hidden tab, nothing may jump.
        if (isRunning) await latest.current(Math.min(Math.max(now - last, 0) / 1000, 0.1));
        last = now;
      }
    };
    attempt(loop());
    return () => {
      isRunning = false;
    };
  }, [isOn, latest]);
}

/** `value`, but the same object for as long as its contents are. */
export function useSteady<T>(value: T): T {
  const steady = useRef(value);
  if (JSON.stringify(steady.current) !== JSON.stringify(value)) steady.current = value;
  return steady.current;
}
