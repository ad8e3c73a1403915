// Agents side by side on the same pieces.

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Agent, Game } from "../engine/requests.ts";
import { catalogue, shared } from "../engine/shared.ts";
import { grouped } from "../figures.ts";
import { variantOf } from "../games.ts";
import { useEngine } from "../hooks.ts";
import { type Pairs, remember } from "../link.ts";
import { attempt } from "../notices.ts";
import { BadLink } from "../parts/BadLink.tsx";
import { Button } from "../parts/Button.tsx";
import { Fault } from "../parts/Fault.tsx";
import { GameSettings } from "../parts/GameSettings.tsx";
import { Slider } from "../parts/Slider.tsx";
import { FULL_EFFORT } from "../parts/useScore.ts";
import { copyLink, saveAnswer } from "../saving.ts";
import { Alternatives } from "./Alternatives.tsx";
import {
  type Cast,
  castOf,
  MOST_AGENTS,
  pairsOf,
  titleOf,
  usualAgents,
  withAgent,
} from "./cast.ts";
import { Contestant } from "./Contestant.tsx";
import { SPEEDS, useLineup } from "./useLineup.ts";
import { Weights } from "./Weights.tsx";
import { Why } from "./Why.tsx";

function Watched({ first }: { first: Cast }): VNode {
  const engine = useEngine();
  const [cast, setCast] = useState(first);
  /** Counts the changes of who is watched, each of which starts the list of weights anew. */
  const [seatings, setSeatings] = useState(0);
  const [wanted, setWanted] = useState(0);
  const [notch, setNotch] = useState(2);
  const [isPaused, setPaused] = useState(() => matchMedia("(prefers-reduced-motion)").matches);
  const [effort, setEffort] = useState(1);
  const [pick, setPick] = useState<{ of: object; place: number }>();

  const chosen = Math.min(wanted, cast.agents.length - 1);
  const speed = SPEEDS[notch] ?? 1;
  const { shown, fault, step } = useLineup(engine, cast, { speed: isPaused ? 0 : speed, chosen });
  useEffect(() => remember("watch", pairsOf(cast)), [cast]);

  const agent = cast.agents[chosen];
  const frame = shown?.frames[chosen];
  const alternatives = (isPaused && shown?.alternatives) || [];
  const played = Math.max(
    0,
    alternatives.findIndex(({ isChosen }) => isChosen),
  );
  const picked = pick && pick.of === shown ? pick.place : played;
  const alternative = picked === played ? undefined : alternatives[picked];
  const reasons = alternative?.reasons ?? shown?.reasons;
  // With the same room above each, all floors are level.
  const sky = Math.max(0, ...(shown?.frames ?? []).map(({ sky }) => sky));
  const frames = shown?.frames.map((frame, place) =>
    place === chosen && alternative && frame.aim
      ? { ...frame, sky, falling: null, aim: { ...frame.aim, cells: alternative.cells } }
      : { ...frame, sky },
  );

  const reseat = (next: Cast): void => {
    setCast(next);
    setSeatings(seatings + 1);
    setEffort(1);
  };
  const seat = async (place: number, agent: Agent): Promise<void> => {
    const next = await withAgent(cast, place, agent);
    reseat(next);
    setWanted(next.agents.indexOf(agent));
  };
  const reweigh = async (agent: Agent): Promise<void> => {
    await shared.ask("watch", { id: 0, agents: [agent], game: cast.game });
    setCast((cast) => ({ ...cast, agents: cast.agents.with(chosen, agent) }));
    setEffort(1);
  };
  const setGame = (game: Game): void =>
    reseat({
      game,
      agents: variantOf(game) === variantOf(cast.game) ? cast.agents : usualAgents(game),
    });
  const stepOnce = (): void => {
    setPaused(true);
    attempt(step({ count: 1, byKeys: true, seconds: 0.3 }));
  };
  const share = async (): Promise<void> => {
    const large = cast.agents.find(({ file }) => file);
    if (large) throw new Error(`${large.name} is too large for a link. Share its file instead.`);
    await copyLink("watch", pairsOf({ ...cast, game: { ...cast.game, number: shown?.number } }));
  };

  return (
    <div class="columns">
      <div class="stack">
        <section class="card">
          <header>
            <h1>Watch</h1>
            <span class="help">
              {shown && `${shown.about}, seed ${cast.game.seed}, game ${shown.number + 1}`}
            </span>
          </header>
          <div class="row controls">
            <Button isMain icon={isPaused ? "play" : "pause"} onClick={() => setPaused(!isPaused)}>
              {isPaused ? "Play" : "Pause"}
            </Button>
            <Button icon="step" label="One step" disabled={!shown} onClick={stepOnce} />
            <Button
              icon="again"
              label="Next game"
              disabled={!shown}
              onClick={() => step({ startsNextGame: true })}
            />
            <Slider
              label="Speed"
              value={notch}
              most={SPEEDS.length - 1}
              reading={speed === Infinity ? "full" : `${grouped(speed)} a second`}
              onInput={setNotch}
            />
            <Button icon="link" label="Copy link" onClick={share} />
            <Button
              icon="picture"
              label="Save as an animated picture"
              disabled={!shown}
              onClick={() => saveAnswer("game.gif", engine.call("watchPicture", { id: 0 }))}
            />
          </div>
          <Fault>{fault}</Fault>
          <div class="contestants" style={{ "--count": cast.agents.length }}>
            {cast.agents.map((agent, place) => (
              <Contestant
                key={place}
                agent={agent}
                game={cast.game}
                frame={frames?.[place]}
                effort={effort}
                isChosen={place === chosen}
                onChoose={() => setWanted(place)}
                onReplace={(agent) => seat(place, agent)}
                onRemove={
                  cast.agents.length > 1
                    ? () => reseat({ ...cast, agents: cast.agents.toSpliced(place, 1) })
                    : undefined
                }
              />
            ))}
          </div>
          <div class="row">
            <Button
              icon="add"
              disabled={cast.agents.length === MOST_AGENTS}
              onClick={() => seat(cast.agents.length, { name: "dellacherie" })}
            >
              Add an agent
            </Button>
            <Button disabled={effort === FULL_EFFORT} onClick={() => setEffort(FULL_EFFORT)}>
              Sharpen the scores
            </Button>
          </div>
        </section>
        {shown && frame && alternatives.length > 0 && (
          <Alternatives
            frame={frame}
            all={alternatives}
            picked={picked}
            onPick={(place) => setPick({ of: shown, place })}
          />
        )}
      </div>
      <aside class="stack">
        {agent && shown && (
          <section class="card why">
            <header>
              <h2>
                {alternative
                  ? `Candidate ${picked + 1} of ${titleOf(agent)}`
                  : `Why ${titleOf(agent)} moves so`}
              </h2>
              <span class="help">
                {catalogue.value.agents
                  .find(({ name }) => name === titleOf(agent))
                  ?.about.replaceAll("`", "")}
              </span>
            </header>
            {reasons ? (
              <Why reasons={reasons} />
            ) : (
              <p>Its game is over{frame?.cause && `: ${frame.cause}`}.</p>
            )}
            {!isPaused && variantOf(cast.game) === "research" && (
              <p class="help">Pause to see every candidate.</p>
            )}
          </section>
        )}
        {agent && <Weights key={`${seatings} ${chosen}`} agent={agent} onChange={reweigh} />}
        <details class="card group" open={Boolean(fault) || undefined}>
          <summary>Game</summary>
          <GameSettings game={cast.game} onChange={setGame} />
        </details>
      </aside>
    </div>
  );
}

export function Watch({ pairs }: { pairs: Pairs }): VNode | null {
  const [first, setFirst] = useState<Cast>();
  const [fault, setFault] = useState("");
  useEffect(() => attempt(castOf(pairs).then(setFirst), setFault), [pairs]);
  if (fault) return <BadLink screen="watch" cause={fault} />;
  return first ? <Watched first={first} /> : null;
}
