// The list of keys, each of which can be changed.

import type { VNode } from "preact";
import { Button } from "../parts/Button.tsx";
import { Slider } from "../parts/Slider.tsx";
import { rebinding } from "./keyboard.ts";
import { type Action, actionsOf, changeRepeat, keyName, keyOf, repeat, resetKeys } from "./keys.ts";
import type { Table } from "./Table.ts";

const SLIDERS = [
  { name: "delay", label: "Delay before repeats (DAS)", most: 300 },
  { name: "interval", label: "Between repeats (ARR)", most: 100 },
  { name: "down", label: "Between rows down", most: 100 },
] as const;

export function KeySettings({ table }: { table: Table }): VNode {
  const askForKey = (action: Action): void => {
    table.pause();
    rebinding.value = action;
  };
  return (
    <section class="card">
      <header>
        <h2>Keys</h2>
        <span class="help">Choose one to change it.</span>
      </header>
      <div class="keys">
        {actionsOf(table.controls.value).map((action) => (
          <button key={action.name} type="button" onClick={() => askForKey(action)}>
            {action.title}{" "}
            <kbd>{rebinding.value === action ? "press a key" : keyName(keyOf(action))}</kbd>
          </button>
        ))}
      </div>
      <details class="group" hidden={table.description.hasOwnClock}>
        <summary>Auto-repeat</summary>
        {SLIDERS.map(({ name, label, most }) => (
          <Slider
            key={name}
            label={label}
            value={repeat.value[name]}
            most={most}
            step={5}
            reading={repeat.value[name] ? `${repeat.value[name]} ms` : "at once"}
            onInput={(value) => changeRepeat({ [name]: value })}
          />
        ))}
      </details>
      <div class="row">
        <Button icon="undo" onClick={resetKeys}>
          Usual keys and times
        </Button>
      </div>
    </section>
  );
}
