import type { VNode } from "preact";

interface Props {
  label: string;
  value: number;
  most: number;
  step?: number;
  /** The value in words. */
  reading: string;
  disabled?: boolean;
  onInput: (value: number) => void;
}

export function Slider({ label, value, most, step = 1, reading, disabled, onInput }: Props): VNode {
  return (
    <label class="slider">
      <span>{label}</span>
      <span class="reading" aria-hidden="true">
        {reading}
      </span>
      <input
        type="range"
        min={0}
        max={most}
        step={step}
        value={value}
        disabled={disabled}
        aria-valuetext={reading}
        onInput={({ currentTarget }) => onInput(currentTarget.valueAsNumber)}
      />
    </label>
  );
}
