// A person plays.

import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { catalogue } from "../engine/shared.ts";
import { Button } from "../parts/Button.tsx";
import { GameSettings } from "../parts/GameSettings.tsx";
import { Tab } from "../parts/Tab.tsx";
import { Assists } from "./Assists.tsx";
import { listenToGamepads } from "./gamepad.ts";
import { listen } from "./keyboard.ts";
import { KeySettings } from "./KeySettings.tsx";
import { Replay } from "./Replay.tsx";
import { Stage } from "./Stage.tsx";
import type { Table } from "./Table.ts";
import { table as shownTable } from "./tables.ts";
import { TouchPad } from "./TouchPad.tsx";

function ReplayOf({ table }: { table: Table }): VNode | null {
  const replay = table.played.value?.replay ?? null;
  return replay === null ? null : <Replay replay={replay} last={table.lastReplay.value} />;
}

function Playing({ table }: { table: Table }): VNode {
  // A plain effect runs after the next frame, and would drop a key that is pressed before then.
  useLayoutEffect(() => listen(table), [table]);
  useLayoutEffect(() => listenToGamepads(table), [table]);
  return (
    <div class="columns">
      <section class="card play">
        <h1 class="unseen">Play {table.description.title}</h1>
        <nav class="modes" aria-label="Games">
          {catalogue.games.map(({ name, title }) => (
            <Tab
              key={name}
              screen="play"
              pairs={[["game", name]]}
              isCurrent={name === table.description.name}
            >
              {title}
            </Tab>
          ))}
        </nav>
        <Button
          icon="pause"
          label="Pause"
          disabled={table.phase.value !== "running"}
          onClick={() => table.pause()}
        />
        <Stage table={table} />
        <TouchPad table={table} />
      </section>
      <aside class="stack">
        <Assists table={table} />
        <ReplayOf table={table} />
        <KeySettings table={table} />
        <details class="card group">
          <summary>Game</summary>
          <p class="help">A change here starts the game anew.</p>
          <GameSettings game={table.game.value} onChange={(game) => table.setUp(game)} />
        </details>
      </aside>
    </div>
  );
}

export function Play(): VNode | null {
  return shownTable.value && <Playing table={shownTable.value} />;
}
