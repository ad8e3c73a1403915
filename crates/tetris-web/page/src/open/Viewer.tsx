// Stepping through a trace, a fumen or a replay.

import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { files } from "../engine/files.ts";
import type { Shown } from "../engine/requests.ts";
import { grouped } from "../figures.ts";
import { useFrames } from "../hooks.ts";
import { attempt } from "../notices.ts";
import { Board, Counters, Queue } from "../parts/Board.tsx";
import { Button } from "../parts/Button.tsx";
import { Slider } from "../parts/Slider.tsx";
import { copy, copyLink, saveAnswer } from "../saving.ts";
import { changeEnemy, type Opened, viewer } from "./opening.ts";

const STEPS_A_SECOND = 6;

export function Viewer({ opened }: { opened: Opened }): VNode {
  const { name, enemy, recording } = opened;
  const last = recording.steps - 1;
  const [step, setStep] = useState(0);
  const [shown, setShown] = useState<Shown & { step: number }>();
  const [isPlaying, setPlaying] = useState(false);
  const due = useRef(0);
  const isAsking = useRef(false);
  // Going back may take a while, so a dragged slider is followed only to where it is by then.
  useEffect(() => {
    if (isAsking.current || shown?.step === step) return;
    isAsking.current = true;
    const asked = viewer.ask("show", { step }).finally(() => (isAsking.current = false));
    attempt(asked.then((shown) => setShown({ ...shown, step })));
  }, [step, shown]);
  useFrames(isPlaying, (seconds) => {
    due.current += seconds * STEPS_A_SECOND;
    if (due.current >= 1) setStep(Math.min(step + 1, last));
    due.current %= 1;
    setPlaying(step < last);
    return Promise.resolve();
  });
  const toggle = (): void => {
    if (step === last) setStep(0);
    setPlaying(!isPlaying);
  };
  const share = (): Promise<void> => {
    const text = new TextDecoder().decode(files.get(name)).trim();
    return copyLink("open", [
      ["text", text],
      ...(enemy === "mild" ? [["enemy", enemy] as [string, string]] : []),
    ]);
  };
  return (
    <section class="card viewer" aria-label="Recording">
      <header>
        <h2>{name}</h2>
        <span class="help">{recording.summary}</span>
      </header>
      <div class="row controls">
        <Button isMain icon={isPlaying ? "pause" : "play"} disabled={!last} onClick={toggle}>
          {isPlaying ? "Pause" : "Play"}
        </Button>
        <Button
          icon="back"
          label="One step back"
          disabled={!step}
          onClick={() => setStep(step - 1)}
        />
        <Button
          icon="step"
          label="One step on"
          disabled={step === last}
          onClick={() => setStep(step + 1)}
        />
        <Slider
          label="Step"
          value={step}
          most={last}
          reading={`${grouped(step + 1)} of ${grouped(last + 1)}`}
          onInput={setStep}
        />
      </div>
      <div class="sides">
        {shown?.frames.map((frame, side) => (
          <figure key={side}>
            <div class="table">
              <Board frame={frame} label={`Board ${side + 1}`} />
              <Queue frame={frame} />
            </div>
            <figcaption>
              <b>{shown.names[side]}</b>
              <Counters frame={frame} only={["page", "attack", "lines", "pieces"]} />
              <span class="help">{frame.cause && `lost: ${frame.cause}`}</span>
            </figcaption>
          </figure>
        ))}
      </div>
      <div class="row">
        {shown && recording.games > 1 && (
          <Button icon="again" onClick={() => setStep(shown.span[1] % recording.steps)}>
            Game {shown.game + 1} of {grouped(recording.games)}: next
          </Button>
        )}
        {recording.isReplay && (
          <select
            aria-label="Enemy"
            value={enemy}
            onChange={({ currentTarget }) => changeEnemy(opened, currentTarget.value)}
          >
            <option value="hatetris">Today's enemy</option>
            <option value="mild">The mild enemy, until June 2021</option>
          </select>
        )}
        <Button
          icon="picture"
          onClick={() => saveAnswer("game.gif", viewer.call("showPicture", { step }))}
        >
          Save as a picture
        </Button>
        <Button
          icon="copy"
          onClick={async () => copy(await viewer.ask("showFumen", { step }), "Fumen")}
        >
          Copy as fumen
        </Button>
        <Button icon="link" onClick={share}>
          Copy link
        </Button>
      </div>
    </section>
  );
}
