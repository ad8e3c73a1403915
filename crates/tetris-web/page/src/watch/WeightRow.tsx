// One weight: its slider, its number, and its formula if it has one.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Weight } from "../engine/protocol.ts";
import { attempt } from "../notices.ts";
import { Button } from "../parts/Button.tsx";
import { Field } from "../parts/Field.tsx";

interface Props {
  own: Weight;
  /** The slider's ends. */
  reach: number;
  onChange: (changes: Partial<Weight>) => Promise<void>;
  onRemove: () => Promise<void>;
}

const toFourDigits = (value: number): number => Number(value.toPrecision(4));

export function WeightRow({ own, reach, onChange, onRemove }: Props): VNode {
  const { name, formula } = own;
  // The slider must follow the hand at once, before the engine has taken the weight.
  const [dragged, setDragged] = useState<number>();
  const weight = dragged ?? own.weight;
  const drag = (wanted: number): void => {
    setDragged(wanted);
    const settle = (): void => setDragged((latest) => (latest === wanted ? undefined : latest));
    attempt(onChange({ weight: wanted }).finally(settle));
  };
  const type = async (text: string): Promise<void> => {
    const typed = Number(text.replace("−", "-").trim() || NaN);
    if (!Number.isFinite(typed)) throw new Error(`“${text}” is not a number such as -1.5.`);
    await onChange({ weight: typed });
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
        onInput={({ currentTarget }) => drag(toFourDigits(currentTarget.valueAsNumber))}
      />
      <Field
        aria-label={`Weight of ${name}`}
        value={String(toFourDigits(weight))}
        onCommit={type}
      />
      <Button icon="close" label={`Remove ${name}`} isPlain onClick={onRemove} />
      {formula !== null && (
        <Field
          class="formula"
          aria-label={`Formula of ${name}`}
          value={formula}
          onCommit={(text) => onChange({ formula: text })}
        />
      )}
    </div>
  );
}
