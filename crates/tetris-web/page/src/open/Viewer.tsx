// Stepping through a trace, a fumen or a replay.

import type { VNode } from "preact";
import { AnalyseButton } from "../analyse/AnalyseButton.tsx";
import type { Game } from "../engine/protocol.ts";
import { grouped } from "../figures.ts";
import { descriptionOf, hasOption } from "../games.ts";
import { LONGEST_LINK } from "../link.ts";
import { Board, Counters, Queue } from "../parts/Board.tsx";
import { Button } from "../parts/Button.tsx";
import { Fault } from "../parts/Fault.tsx";
import { SettingRow } from "../parts/SettingRow.tsx";
import { Slider } from "../parts/Slider.tsx";
import { copy, copyLink } from "../saving.ts";
import { changeOption } from "./opening.ts";
import type { Viewing } from "./Viewing.ts";

function Controls({ viewing }: { viewing: Viewing }): VNode {
  const step = viewing.step.value;
  const isPlaying = viewing.isPlaying.value;
  const { lastStep } = viewing;
  return (
    <div class="row controls">
      <Button
        isMain
        icon={isPlaying ? "pause" : "play"}
        disabled={!lastStep}
        onClick={() => viewing.toggle()}
      >
        {isPlaying ? "Pause" : "Play"}
      </Button>
      <Button
        icon="back"
        label="One step back"
        disabled={!step}
        onClick={() => viewing.goTo(step - 1)}
      />
      <Button
        icon="step"
        label="One step on"
        disabled={step === lastStep}
        onClick={() => viewing.goTo(step + 1)}
      />
      <Slider
        label="Step"
        value={step}
        most={lastStep}
        reading={`${grouped(step + 1)} of ${grouped(lastStep + 1)}`}
        onInput={(wanted) => viewing.goTo(wanted)}
      />
    </div>
  );
}

/** The recording's game, unless that depends on the size of its board. */
function gameOf({ recording, source }: Viewing): Game | undefined {
  if (!recording.game) return undefined;
  const game = { options: { variant: recording.game, ...source.options }, seed: "0", number: 0 };
  return hasOption(game, "size") ? undefined : game;
}

export function Viewer({ viewing }: { viewing: Viewing }): VNode {
  const { source, recording } = viewing;
  const shown = viewing.shown.value;
  const game = gameOf(viewing);
  const showsScore = game && descriptionOf(game).hasOwnScore;
  const share = async (): Promise<void> => {
    const pairs = viewing.link(LONGEST_LINK);
    if (!pairs) throw new Error("A link cannot hold this recording. Share it as a file.");
    await copyLink("open", pairs);
  };
  return (
    <section class="card viewer" aria-label="Recording">
      <header>
        <h2>{source.name}</h2>
        <span class="help">{recording.summary}</span>
      </header>
      {recording.warnings.map((warning) => (
        <Fault key={warning}>{warning}</Fault>
      ))}
      <Controls viewing={viewing} />
      <div class="sides">
        {shown?.frames.map((frame, side) => (
          <figure key={side}>
            <div class="table">
              <Board frame={frame} label={`Board ${side + 1}`} />
              <Queue frame={frame} />
            </div>
            <figcaption>
              <b>{shown.names[side]}</b>
              <Counters frame={frame} but={showsScore ? [] : ["score", "spins", "clears"]} />
              <span class="help">{frame.cause && `lost: ${frame.cause}`}</span>
              {shown.frames.length > 1 && <AnalyseButton frame={frame} />}
            </figcaption>
          </figure>
        ))}
      </div>
      <div class="row">
        {shown && recording.games > 1 && (
          <Button icon="again" onClick={() => viewing.goTo(shown.nextGame)}>
            Game {shown.game + 1} of {grouped(recording.games)}: next
          </Button>
        )}
        {shown?.frames.length === 1 && <AnalyseButton frame={shown.frames[0]} game={game} />}
        <Button icon="picture" onClick={() => viewing.savePicture()}>
          Save as a picture
        </Button>
        <Button icon="copy" onClick={() => copy(viewing.fumen(), "Fumen")}>
          Copy as fumen
        </Button>
        <Button icon="link" onClick={share}>
          Copy link
        </Button>
      </div>
      {recording.options.map((setting) => (
        <SettingRow
          key={setting.name}
          setting={setting}
          onChange={(value) => changeOption(setting.name, value)}
        />
      ))}
    </section>
  );
}
