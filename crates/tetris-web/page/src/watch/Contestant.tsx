// One watched agent: its board, and its score.

import type { VNode } from "preact";
import type { Agent, Frame, Game } from "../engine/requests.ts";
import { catalogue } from "../engine/shared.ts";
import { attempt } from "../notices.ts";
import { Board, Counters, Queue } from "../parts/Board.tsx";
import { Button } from "../parts/Button.tsx";
import { ScoreText } from "../parts/ScoreText.tsx";
import { useScore } from "../parts/useScore.ts";
import { titleOf } from "./cast.ts";

interface Props {
  agent: Agent;
  game: Game;
  frame?: Frame;
  effort: number;
  isChosen: boolean;
  onChoose: () => void;
  onReplace: (agent: Agent) => Promise<void>;
  onRemove?: () => void;
}

export function Contestant({
  agent,
  game,
  frame,
  effort,
  isChosen,
  onChoose,
  onReplace,
  onRemove,
}: Props): VNode {
  const scoring = useScore(agent, { options: game.options, seed: game.seed }, effort);
  const { agents } = catalogue.value;
  const title = titleOf(agent);
  const isBuiltIn = agents.some(({ name }) => name === title);
  return (
    <section class={isChosen ? "contestant chosen" : "contestant"} aria-label={title}>
      <header>
        <select
          aria-label="Agent"
          value={isBuiltIn ? title : ""}
          onChange={({ currentTarget }) => attempt(onReplace({ name: currentTarget.value }))}
        >
          {!isBuiltIn && <option value="">{title}</option>}
          {agents.map(({ name, about }) => (
            <option key={name} title={about}>
              {name}
            </option>
          ))}
        </select>
        {onRemove && <Button icon="close" label={`Remove ${title}`} isPlain onClick={onRemove} />}
      </header>
      <button
        type="button"
        class="table"
        aria-label={`Show the reasons of ${title}`}
        aria-pressed={isChosen}
        onClick={onChoose}
      >
        {frame ? <Board frame={frame} label={`The board of ${title}`} /> : <div class="board" />}
        {frame && <Queue frame={frame} />}
      </button>
      {frame && <Counters frame={frame} only={["attack", "lines", "pieces"]} />}
      {frame && <ScoreText scoring={scoring} />}
    </section>
  );
}
