import type { VNode } from "preact";

interface Props {
  label: string;
  isOn: boolean;
  onChange: (isOn: boolean) => void;
}

export function Switch({ label, isOn, onChange }: Props): VNode {
  return (
    <label class="switch">
      {label}
      <input type="checkbox" role="switch" checked={isOn} onChange={() => onChange(!isOn)} />
    </label>
  );
}
