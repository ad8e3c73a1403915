import type { InputHTMLAttributes, VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

type Props = Pick<
  InputHTMLAttributes,
  "id" | "class" | "aria-label" | "aria-describedby" | "aria-invalid"
> & {
  value: string;
  list?: string;
  /** On Enter, or on leaving it. */
  onCommit: (text: string) => void;
};

/** It keeps what is being typed, however often its screen is drawn. */
export function TextField({ value, onCommit, ...rest }: Props): VNode {
  const [typed, setTyped] = useState(value);
  useLayoutEffect(() => setTyped(value), [value]);
  return (
    <input
      type="text"
      {...rest}
      value={typed}
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      onChange={({ currentTarget }) => onCommit(currentTarget.value)}
    />
  );
}
