// One weight: its slider, its number, and its formula if it has one.

import type { VNode } from "preact";
import type { Weight } from "../engine/requests.ts";
import { Button } from "../parts/Button.tsx";
import { TextField } from "../parts/TextField.tsx";

interface Props {
  own: Weight;
  /** The slider's ends. */
  reach: number;
  onChange: (own: Weight) => void;
  onFault: (fault: string) => void;
  onRemove: () => void;
}

export function WeightRow({ own, reach, onChange, onFault, onRemove }: Props): VNode {
  const { name, formula, weight } = own;
  const type = (text: string): void => {
    const typed = Number(text.replace("−", "-").trim() || NaN);
    if (Number.isFinite(typed)) onChange({ ...own, weight: typed });
    else onFault(`${name}: “${text}” is not a number such as -1.5`);
  };
  return (
    <div class="weight">
      <span title={name}>{name}</span>
      <input
        type="range"
        aria-label={name}
        min={-reach}
        max={reach}
        step={reach / 200}
        value={weight}
        onInput={({ currentTarget }) =>
          onChange({ ...own, weight: Number(currentTarget.valueAsNumber.toPrecision(4)) })
        }
      />
      <TextField
        aria-label={`Weight of ${name}`}
        value={String(Number(weight.toPrecision(4)))}
        onCommit={type}
      />
      <Button icon="close" label={`Remove ${name}`} isPlain onClick={onRemove} />
      {formula !== null && (
        <TextField
          class="formula"
          aria-label={`Formula of ${name}`}
          value={formula}
          onCommit={(text) => onChange({ ...own, formula: text })}
        />
      )}
    </div>
  );
}
