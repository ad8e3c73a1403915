// The list of keys, each of which can be changed.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../parts/Button.tsx";
import { Slider } from "../parts/Slider.tsx";
import {
  type Action,
  actionsOf,
  bind,
  keyName,
  keys,
  repeat,
  USUAL_KEYS,
  USUAL_REPEAT,
} from "./keys.ts";

const SLIDERS = [
  { name: "delay", label: "Delay before repeats (DAS)", most: 300 },
  { name: "interval", label: "Between repeats (ARR)", most: 100 },
  { name: "down", label: "Between rows down", most: 100 },
] as const;

export function KeySettings({ variant }: { variant: string }): VNode {
  const [changing, setChanging] = useState<Action>();
  const take = (event: KeyboardEvent): void => {
    if (!changing || event.code === "Tab") return;
    event.preventDefault();
    event.stopPropagation();
    if (event.code !== "Escape") bind(changing, event.code);
    setChanging(undefined);
  };
  const reset = (): void => {
    keys.value = USUAL_KEYS;
    repeat.value = USUAL_REPEAT;
  };
  return (
    <section class="card">
      <header>
        <h2>Keys</h2>
        <span class="help">Choose one to change it.</span>
      </header>
      <div class="keys">
        {actionsOf(variant).map(({ action, title }) => (
          <button
            key={action}
            type="button"
            onClick={() => setChanging(action)}
            onKeyDown={take}
            onBlur={() => setChanging(undefined)}
          >
            {title} <kbd>{changing === action ? "press a key" : keyName(keys.value[action])}</kbd>
          </button>
        ))}
      </div>
      <details class="group">
        <summary>Auto-repeat</summary>
        {SLIDERS.map(({ name, label, most }) => (
          <Slider
            key={name}
            label={label}
            value={repeat.value[name]}
            most={most}
            step={5}
            reading={repeat.value[name] ? `${repeat.value[name]} ms` : "at once"}
            onInput={(value) => (repeat.value = { ...repeat.value, [name]: value })}
          />
        ))}
        <Button icon="undo" onClick={reset}>
          Usual keys and times
        </Button>
      </details>
    </section>
  );
}
