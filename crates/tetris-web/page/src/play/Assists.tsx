// How hard a game is and what help there is, as far as the game has each.

import type { VNode } from "preact";
import { AnalyseButton } from "../analyse/AnalyseButton.tsx";
import { catalogue } from "../engine/shared.ts";
import { Button } from "../parts/Button.tsx";
import { Slider } from "../parts/Slider.tsx";
import { Switch } from "../parts/Switch.tsx";
import { copyLink } from "../saving.ts";
import { adversaryOf, otherSource } from "./adversary.ts";
import { Ladder } from "./Ladder.tsx";
import type { Table } from "./Table.ts";
import { linkOfTable } from "./tables.ts";

function Adversary({ table }: { table: Table }): VNode {
  const percent = adversaryOf(table.game.value);
  const source = otherSource(table.game.value);
  return (
    <>
      <Slider
        label="Adversary"
        value={percent}
        most={100}
        step={5}
        reading={source ? "off" : `${percent}% of the pieces`}
        disabled={Boolean(source)}
        onInput={(value) => table.setAdversary(value)}
      />
      {source && (
        <p class="help">
          The adversary would replace the pieces that you chose under Game, <code>{source}</code>.
        </p>
      )}
      {table.isRedealt.value && (
        <p class="help">
          You moved it after the start. A link deals this way from the first piece.
        </p>
      )}
    </>
  );
}

export function Assists({ table }: { table: Table }): VNode {
  const { title, about, helper, rival, ladder, hasHints, hasGravity, hasAdversary } =
    table.description;
  const { speed, pace, hints, autopilot } = table.assists.value;
  const { speeds, paces } = catalogue;
  return (
    <section class="card">
      <header>
        <h2>{title}</h2>
        <span class="help">{about}</span>
      </header>
      {hasGravity && (
        <Slider
          label="Speed"
          value={speed}
          most={speeds.values.length - 1}
          reading={`${speeds.values[speed]} rows a second`}
          onInput={(speed) => table.assist({ speed })}
        />
      )}
      {hasAdversary && <Adversary table={table} />}
      {ladder.length > 0 && <Ladder table={table} />}
      {rival && !table.rung.value && (
        <Slider
          label={`Pace of ${rival}`}
          value={pace}
          most={paces.values.length - 1}
          reading={`${paces.values[pace]} pieces a second`}
          onInput={(pace) => table.assist({ pace })}
        />
      )}
      {hasHints && (
        <Switch
          label={`Hints from ${helper}`}
          isOn={hints}
          onChange={(hints) => table.assist({ hints })}
        />
      )}
      <Switch
        label="Let it play for me"
        isOn={autopilot}
        onChange={(autopilot) => table.assist({ autopilot })}
      />
      <div class="row">
        <Button icon="again" onClick={() => table.restart()}>
          New game
        </Button>
        <AnalyseButton frame={table.played.value?.frames[0]} game={table.game.value} />
        <Button
          icon="link"
          label="Copy link"
          onClick={() => copyLink("play", linkOfTable(table))}
        />
        <Button
          icon="picture"
          label="Save as an animated picture"
          onClick={() => table.savePicture()}
        />
      </div>
    </section>
  );
}
