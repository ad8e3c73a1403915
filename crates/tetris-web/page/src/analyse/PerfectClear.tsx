// Whether the position has a perfect clear: with its own queue, or with the queues of a pattern.

import { signal } from "@preact/signals";
import type { VNode } from "preact";
import type { Chance, Line } from "../engine/protocol.ts";
import { counted, grouped } from "../figures.ts";
import { descriptionOf, gameNamed } from "../games.ts";
import { Inquiry } from "../Inquiry.ts";
import { Button } from "../parts/Button.tsx";
import { Fault } from "../parts/Fault.tsx";
import { LineStepper, rowsFor } from "../parts/LineStepper.tsx";
import { whenChanged } from "../work.ts";
import { gamesWithPositions, type Question, question, setGame } from "./question.ts";

const inquiry = new Inquiry<{ line: Line | null } | { chance: Chance }>();
const patterns = signal("");

whenChanged(
  () => [question.value?.position, question.value?.game],
  () => inquiry.clear(),
);

function Solution({ line }: { line: Line | null }): VNode {
  if (!line) return <p>No way to place these pieces empties the board within 6 lines.</p>;
  return <LineStepper title="A perfect clear" line={line} rows={rowsFor(line)} />;
}

function Share({ chance: { lines, queues, solved, failed } }: { chance: Chance }): VNode {
  // A share that is short of all must not be rounded up to 100%.
  const percent = Math.min((100 * solved) / queues, solved < queues ? 99.99 : 100);
  return (
    <>
      <p>
        {grouped(solved)} of {counted(queues, "queue")} ({percent.toFixed(2)}%) have a perfect clear
        of {counted(lines, "line")}.
      </p>
      {failed.length > 0 && (
        <details>
          <summary>
            {failed.length < queues - solved ? `The first ${failed.length}` : "Those"} that have
            none
          </summary>
          <p class="help">{failed.join(" ")}</p>
        </details>
      )}
    </>
  );
}

function Search({ asked: { game, position } }: { asked: Question }): VNode {
  const { isWorking, result, fault } = inquiry.state.value;
  const solve = (): void =>
    inquiry.start(async (engine) => ({
      line: await engine.ask("perfectClear", { game, position }),
    }));
  const count = (event: Event): void => {
    event.preventDefault();
    const fields = { game, position, patterns: patterns.value };
    inquiry.start(async (engine) => ({ chance: await engine.ask("perfectClearChance", fields) }));
  };
  return (
    <>
      <div class="row">
        <Button icon="search" disabled={isWorking} onClick={solve}>
          Find one for this queue
        </Button>
        {isWorking && <Button onClick={() => inquiry.clear()}>Stop</Button>}
      </div>
      <form class="patterns" onSubmit={count}>
        <input
          type="text"
          required
          spellcheck={false}
          aria-label="Patterns"
          placeholder="Patterns, such as *p7"
          value={patterns.value}
          onInput={({ currentTarget }) => (patterns.value = currentTarget.value)}
        />
        <button class="button">Count queues</button>
      </form>
      <Fault>{fault}</Fault>
      {isWorking && <p class="help">Searching…</p>}
      {result && ("line" in result ? <Solution {...result} /> : <Share {...result} />)}
    </>
  );
}

export function PerfectClear({ asked }: { asked: Question }): VNode {
  const suited = gamesWithPositions().find(({ hasPerfectClears }) => hasPerfectClears);
  return (
    <section class="card" aria-label="Perfect clear">
      <h2>Perfect clear</h2>
      {descriptionOf(asked.game).hasPerfectClears ? (
        <Search asked={asked} />
      ) : (
        suited && (
          <div class="row">
            <Button onClick={() => setGame(gameNamed(suited.name, asked.game.seed))}>
              Switch to {suited.title}
            </Button>
          </div>
        )
      )}
    </section>
  );
}
