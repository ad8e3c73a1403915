// Agents side by side on the same pieces.

import type { VNode } from "preact";
import { titleOf } from "../agents.ts";
import { AnalyseButton } from "../analyse/AnalyseButton.tsx";
import type { Frame } from "../engine/protocol.ts";
import { catalogue } from "../engine/shared.ts";
import { grouped } from "../figures.ts";
import { descriptionOf } from "../games.ts";
import { attempt } from "../notices.ts";
import { Button } from "../parts/Button.tsx";
import { GameSettings } from "../parts/GameSettings.tsx";
import { Slider } from "../parts/Slider.tsx";
import { copyLink } from "../saving.ts";
import { FULL_EFFORT } from "../Scorer.ts";
import { Candidates } from "../thoughts/Candidates.tsx";
import { pick } from "../thoughts/picking.ts";
import { ReasonsCard } from "../thoughts/ReasonsCard.tsx";
import { type Cast, cast, effort, MOST_SEATS, seatPlayer, setGame, sharedAddress } from "./cast.ts";
import { Contestant } from "./Contestant.tsx";
import * as lineup from "./lineup.ts";
import { Weights } from "./Weights.tsx";

/** In seconds: how long a picture shows a step that was taken by hand. */
const STEP_BY_HAND = 0.3;

function Controls({ now }: { now: Cast }): VNode {
  const { isPaused, notch, speed, SPEEDS, step } = lineup;
  const isIdle = !lineup.watched.value;
  const stepOnce = (): void => {
    isPaused.value = true;
    attempt(step({ count: 1, byKeys: true, seconds: STEP_BY_HAND }));
  };
  return (
    <div class="row controls">
      <Button
        isMain
        icon={isPaused.value ? "play" : "pause"}
        onClick={() => (isPaused.value = !isPaused.value)}
      >
        {isPaused.value ? "Play" : "Pause"}
      </Button>
      <Button icon="step" label="One step" disabled={isIdle} onClick={stepOnce} />
      <Button
        icon="again"
        label="Next game"
        disabled={isIdle}
        onClick={() => step({ startsNextGame: true })}
      />
      <Slider
        label="Speed"
        value={notch.value}
        most={SPEEDS.length - 1}
        reading={speed.value === Infinity ? "full" : `${grouped(speed.value)} a second`}
        onInput={(value) => (notch.value = value)}
      />
      <Button
        icon="link"
        label="Copy link"
        onClick={async () => copyLink("watch", sharedAddress(now))}
      />
      <Button
        icon="picture"
        label="Save as an animated picture"
        disabled={isIdle}
        onClick={lineup.savePicture}
      />
    </div>
  );
}

export function Watch(): VNode | null {
  const now = cast.value;
  if (!now) return null;
  const { seats, game, about } = now;
  const description = descriptionOf(game);
  const { frames = [], thoughts } = lineup.watched.value ?? {};
  const isPaused = lineup.isPaused.value;
  const chosen = seats.find(({ key }) => key === lineup.chosenKey.value);

  // With the same room above each, all floors are level.
  const sky = Math.max(0, ...frames.map((frame) => frame.sky));
  const frameOf = (key?: number): Frame | undefined => {
    const frame = frames[lineup.playingKeys.value.indexOf(key ?? -1)];
    return frame && { ...frame, sky };
  };
  const frame = frameOf(chosen?.key);
  const picked = frame && thoughts ? pick(frame, thoughts, lineup.pickedPlace.value) : undefined;
  const candidates = (isPaused && thoughts?.candidates) || [];

  return (
    <div class="columns">
      <div class="stack">
        <section class="card">
          <header>
            <h1>Watch</h1>
            <span class="help">{`${about}, seed ${game.seed}, game ${lineup.gameNumber.value + 1}`}</span>
          </header>
          <Controls now={now} />
          <div class="contestants" style={{ "--count": seats.length }}>
            {seats.map((seat, place) => (
              <Contestant
                key={place}
                seat={seat}
                place={place}
                frame={seat === chosen && picked ? picked.frame : frameOf(seat.key)}
                isRemovable={seats.length > 1}
                showsScore={descriptionOf(game).hasOwnScore}
              />
            ))}
          </div>
          <div class="row">
            <Button
              icon="add"
              disabled={seats.length === MOST_SEATS}
              onClick={() => seatPlayer(seats.length, { name: description.helper })}
            >
              Add an agent
            </Button>
            <Button
              disabled={effort.value === FULL_EFFORT}
              onClick={() => (effort.value = FULL_EFFORT)}
            >
              Sharpen the scores
            </Button>
            <AnalyseButton frame={frame} game={game} player={chosen?.player} />
          </div>
        </section>
        {picked && candidates.length > 0 && (
          <Candidates
            frame={picked.frame}
            all={candidates}
            picked={picked.place}
            onPick={(place) => (lineup.pickedPlace.value = place)}
          />
        )}
      </div>
      <aside class="stack">
        {chosen && picked && (
          <ReasonsCard title={titleOf(chosen.player)} picked={picked}>
            {!isPaused && description.hasCandidates && (
              <p class="help">Pause to see every candidate.</p>
            )}
          </ReasonsCard>
        )}
        {chosen && <Weights key={chosen.key} seat={chosen} />}
        <details class="card group">
          <summary>Game</summary>
          <GameSettings game={game} choice={catalogue.games} onChange={setGame} />
        </details>
      </aside>
    </div>
  );
}
