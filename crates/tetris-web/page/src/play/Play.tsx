// A person plays.

import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Game, Passed } from "../engine/requests.ts";
import { gameOfLink, linkOfGame, variantOf } from "../games.ts";
import { useEngine } from "../hooks.ts";
import { go, linkTo, type Pairs, remember } from "../link.ts";
import { BadLink } from "../parts/BadLink.tsx";
import { Button } from "../parts/Button.tsx";
import { Fault } from "../parts/Fault.tsx";
import { GameSettings } from "../parts/GameSettings.tsx";
import { Slider } from "../parts/Slider.tsx";
import { Switch } from "../parts/Switch.tsx";
import { copyLink, saveAnswer } from "../saving.ts";
import { type Action, repeat } from "./keys.ts";
import { KeySettings } from "./KeySettings.tsx";
import { type Mode, MODES, PACES, SPEEDS } from "./modes.ts";
import { Replay } from "./Replay.tsx";
import { Stage } from "./Stage.tsx";
import { TouchPad } from "./TouchPad.tsx";
import { useGame } from "./useGame.ts";
import { useKeyboard } from "./useKeyboard.ts";

function ending({ frames: [own] }: Passed): string {
  if (own?.end === "capped") return "The pieces have run out";
  return own?.end ? "Game over" : "You win";
}

const ADVERSARY = /^adversary:(\d+)/;

function Playing({ mode, first }: { mode: Mode; first: Game }): VNode {
  const engine = useEngine();
  const [game, setGame] = useState(first);
  const [state, setState] = useState<"ready" | "on" | "paused">("ready");
  const [speed, setSpeed] = useState(2);
  const [pace, setPace] = useState(1);
  const [adversary, setAdversary] = useState(
    Math.min(100, Number(ADVERSARY.exec(first.options.pieces ?? "")?.[1] ?? 0)),
  );
  const [hints, setHints] = useState(false);
  const [autopilot, setAutopilot] = useState(false);
  const sliders = {
    rowsASecond: SPEEDS[speed] ?? 1,
    pace: PACES[pace] ?? 1,
    adversary,
    hints,
    autopilot,
  };
  const { passed, fault, hands, press } = useGame(engine, mode, game, sliders, state === "on");
  const isRunning = state === "on" && !passed?.isOver;

  /** With the adversary as its slider stands. */
  const dealt = useMemo(() => {
    const { pieces = "", ...others } = game.options;
    const options = adversary
      ? { ...others, pieces: `adversary:${adversary}` }
      : ADVERSARY.test(pieces)
        ? others
        : game.options;
    return { ...game, options };
  }, [game, adversary]);
  useEffect(() => remember("play", linkOfGame(dealt)), [dealt]);

  const restart = (): void => {
    setGame({ ...dealt, number: (game.number ?? 0) + 1 });
    setState("on");
  };
  const pause = (): void => setState(isRunning ? "paused" : state);
  const down = (action: Action): boolean => {
    if (action === "Restart") restart();
    else if (action === "Pause") setState(isRunning ? "paused" : "on");
    else if (isRunning) hands.press(action, performance.now(), repeat.value);
    else if (action === "Undo" && passed?.isOver) press(action);
    else return false;
    return true;
  };
  const up = (action: Action): void => {
    if (action !== "Pause" && action !== "Restart") hands.release(action);
  };
  useKeyboard({ onDown: down, onUp: up, onLeave: pause, isRunning });
  const change = (game: Game): void => {
    setGame(game);
    setState("ready");
  };

  return (
    <div class="columns">
      <section class="card play">
        <h1 class="unseen">Play {mode.title}</h1>
        <div class="row controls">
          <nav class="modes" aria-label="Games">
            {MODES.map(({ variant, title }) => (
              <a
                key={variant}
                href={linkTo("play", [["game", variant]])}
                aria-current={variant === mode.variant ? "page" : undefined}
              >
                {title}
              </a>
            ))}
          </nav>
          <Button icon="pause" label="Pause" disabled={!isRunning} onClick={pause} />
        </div>
        <Fault>{fault}</Fault>
        {fault && <Button onClick={() => go("play")}>Start afresh</Button>}
        <Stage passed={passed} rival={mode.rival?.name}>
          {passed && !isRunning && (
            <>
              {state !== "ready" && (
                <p role="status">{passed.isOver ? ending(passed) : "Paused"}</p>
              )}
              <Button isMain icon="play" onClick={passed.isOver ? restart : () => setState("on")}>
                {passed.isOver ? "Play again" : state === "ready" ? "Start" : "Resume"}
              </Button>
            </>
          )}
        </Stage>
        <TouchPad variant={mode.variant} onDown={down} onUp={up} />
      </section>
      <aside class="stack">
        <section class="card">
          <header>
            <h2>{mode.title}</h2>
            <span class="help">{mode.about}</span>
          </header>
          {mode.variant !== "hatetris" && (
            <Slider
              label="Speed"
              value={speed}
              most={SPEEDS.length - 1}
              reading={`${sliders.rowsASecond} rows a second`}
              onInput={setSpeed}
            />
          )}
          {mode.variant === "research" && (
            <Slider
              label="Adversary"
              value={adversary}
              most={100}
              step={5}
              reading={`${adversary}% of the pieces`}
              onInput={setAdversary}
            />
          )}
          {mode.rival && (
            <Slider
              label="Its pace"
              value={pace}
              most={PACES.length - 1}
              reading={`${sliders.pace} pieces a second`}
              onInput={setPace}
            />
          )}
          <Switch label={`Hints from ${mode.helper.name}`} isOn={hints} onChange={setHints} />
          <Switch label="Let it play for me" isOn={autopilot} onChange={setAutopilot} />
          <div class="row">
            <Button icon="again" onClick={restart}>
              New game
            </Button>
            <Button
              icon="link"
              label="Copy link"
              onClick={() => copyLink("play", linkOfGame(dealt))}
            />
            <Button
              icon="picture"
              label="Save as an animated picture"
              onClick={() => saveAnswer("game.gif", engine.call("playPicture", {}))}
            />
          </div>
        </section>
        {typeof passed?.replay === "string" && <Replay replay={passed.replay} />}
        <KeySettings variant={mode.variant} />
        <details class="card group">
          <summary>Game</summary>
          <GameSettings game={game} without={["variant"]} onChange={change} />
        </details>
      </aside>
    </div>
  );
}

export function Play({ pairs }: { pairs: Pairs }): VNode {
  return useMemo(() => {
    try {
      // A person wants new pieces each time. The address has the seed, so a game can be repeated.
      const game = gameOfLink(pairs, String(Math.floor(Math.random() * 1e6)));
      const mode = MODES.find(({ variant }) => variant === variantOf(game));
      if (!mode)
        throw new Error(`game must be one of ${MODES.map(({ variant }) => variant).join(", ")}`);
      return (
        <Playing mode={mode} first={{ ...game, options: { ...mode.options, ...game.options } }} />
      );
    } catch (cause) {
      return <BadLink screen="play" cause={cause} />;
    }
  }, [pairs]);
}
