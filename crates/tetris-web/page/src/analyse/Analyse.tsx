// A position, and what an agent would do in it.

import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { titleOf } from "../agents.ts";
import { counted } from "../figures.ts";
import { descriptionOf, gameNamed } from "../games.ts";
import { AgentMenu } from "../parts/AgentMenu.tsx";
import { Button } from "../parts/Button.tsx";
import { Fault } from "../parts/Fault.tsx";
import { GameSettings } from "../parts/GameSettings.tsx";
import { Menu } from "../parts/Menu.tsx";
import { Candidates } from "../thoughts/Candidates.tsx";
import { pick } from "../thoughts/picking.ts";
import { ReasonsCard } from "../thoughts/ReasonsCard.tsx";
import { answer, pickedPlace, shownStep } from "./answer.ts";
import { Easel } from "./Easel.tsx";
import { Line } from "./Line.tsx";
import { PerfectClear } from "./PerfectClear.tsx";
import { Pieces } from "./Pieces.tsx";
import * as owner from "./question.ts";
import { Sharing } from "./Sharing.tsx";

function undoByKeys(event: KeyboardEvent): void {
  const isTyping = event.target instanceof HTMLInputElement;
  const isUndo = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
  if (isTyping || !isUndo) return;
  event.preventDefault();
  if (event.shiftKey) owner.redo();
  else owner.undo();
}

function Tools({ asked }: { asked: owner.Question }): VNode {
  const { position } = asked;
  return (
    <div class="row">
      <Button
        icon="undo"
        label="Undo"
        disabled={!owner.earlier.value.length}
        onClick={owner.undo}
      />
      <Button icon="redo" label="Redo" disabled={!owner.later.value.length} onClick={owner.redo} />
      <Button
        disabled={!position.rows.length}
        onClick={() => owner.setPosition({ ...position, rows: [] })}
      >
        Clear
      </Button>
    </div>
  );
}

function GameAndAgent({ asked }: { asked: owner.Question }): VNode {
  const { game, player } = asked;
  return (
    <>
      <div class="labelled">
        <span>Game</span>
        <Menu
          aria-label="Game"
          value={descriptionOf(game).name}
          onChoose={(name) => owner.setGame(gameNamed(name, game.seed))}
        >
          {owner.gamesWithPositions().map(({ name, title }) => (
            <option key={name} value={name}>
              {title}
            </option>
          ))}
        </Menu>
      </div>
      <div class="labelled">
        <span>Agent</span>
        <AgentMenu player={player} onChoose={owner.setPlayer} />
      </div>
    </>
  );
}

/** What the agent is shown of the queue, which explains many a move that looks short-sighted. */
function sightOf(previews: number, given: number): string {
  if (!previews) return "For this move it sees only the piece to be placed.";
  const sight = `For this move it is shown ${counted(previews, "piece")} ahead.`;
  return previews > given ? `${sight} Those after your queue come from the seed.` : sight;
}

export function Analyse(): VNode | null {
  useLayoutEffect(() => {
    addEventListener("keydown", undoByKeys);
    return () => removeEventListener("keydown", undoByKeys);
  }, []);
  const asked = owner.question.value;
  if (!asked) return null;
  const { position, game, emptyBoard, player } = asked;
  // The last answer stays up, faded, until the next one comes, so that nothing jumps.
  const { analysis, fault, asked: answered } = answer.value ?? {};
  const isCurrent = answered === asked;
  const step = analysis?.steps[shownStep.value];
  const picked = step && pick(step.frame, step.thoughts, pickedPlace.value);
  const drawn = { ...emptyBoard, rows: position.rows };
  const frame = isCurrent && picked ? { ...picked.frame, falling: null, sky: drawn.sky } : drawn;
  const plans = picked?.reasons?.kind === "terms" && picked.reasons.plan.length > 0;
  const candidates = step?.thoughts.candidates ?? [];

  return (
    <div class={isCurrent ? "columns analyse" : "columns analyse working"}>
      <div class="stack">
        <section class="card">
          <header>
            <h1>Analyse</h1>
            <span class="help">Draw a board, choose the pieces, and see what an agent plays.</span>
          </header>
          <div class="studio">
            <div class="drawing">
              <Easel frame={frame} />
              <Tools asked={asked} />
            </div>
            <div class="asking">
              <GameAndAgent asked={asked} />
              <Pieces position={position} hasHold={descriptionOf(game).hasHold} />
            </div>
            <div class="answering" aria-busy={!isCurrent}>
              <h2>The line that it plays</h2>
              <Fault>{fault}</Fault>
              {analysis && <Line analysis={analysis} position={position} />}
              {step?.frame.aim && (
                <p class="help">
                  {sightOf(step.frame.queue.length, step.queue.length - 1)}
                  {plans && " It plans anew before each move, so it may leave its first plan."}
                </p>
              )}
            </div>
          </div>
        </section>
        {picked && candidates.length > 0 && (
          <Candidates
            frame={picked.frame}
            all={candidates}
            picked={picked.place}
            onPick={(place) => (pickedPlace.value = place)}
          />
        )}
      </div>
      <aside class="stack">
        {picked && (picked.reasons || picked.frame.end) && (
          <ReasonsCard title={titleOf(answered?.player ?? player)} picked={picked} />
        )}
        <PerfectClear asked={asked} />
        <Sharing asked={asked} line={isCurrent ? analysis?.fumen : null} />
        <details class="card group">
          <summary>Options of the game</summary>
          <GameSettings
            game={game}
            without={descriptionOf(game).unanalysedOptions}
            onChange={owner.setGame}
          />
        </details>
      </aside>
    </div>
  );
}
