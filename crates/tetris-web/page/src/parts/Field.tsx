import type { InputHTMLAttributes, VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { attempt } from "../notices.ts";
import { Fault } from "./Fault.tsx";

type Props = Pick<
  InputHTMLAttributes,
  "id" | "class" | "placeholder" | "aria-label" | "aria-describedby"
> & {
  /** What is in force. */
  value: string;
  list?: string;
  /** On Enter, or on leaving the field. If it fails, the text is refused. */
  onCommit: (text: string) => Promise<void>;
};

/** A text field. Once it is left, it shows either what is in force or why its text is not. */
export function Field({ value, onCommit, ...rest }: Props): VNode {
  const [typed, setTyped] = useState<string>();
  const [refusal, setRefusal] = useState("");
  const revert = (): void => {
    setTyped(undefined);
    setRefusal("");
  };
  useLayoutEffect(revert, [value]);
  const commit = async (text: string): Promise<void> => {
    await onCommit(text);
    setRefusal("");
    setTyped((latest) => (latest === text ? undefined : latest));
  };
  const isRefused = Boolean(refusal) && typed !== value;
  const kept = value ? `“${value}” stays in force.` : "It stays empty.";
  return (
    <>
      <input
        type="text"
        {...rest}
        value={typed ?? value}
        aria-invalid={isRefused}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        onChange={({ currentTarget }) => attempt(commit(currentTarget.value), setRefusal)}
        onKeyDown={({ key }) => key === "Escape" && revert()}
      />
      {isRefused && <Fault note={kept}>{refusal}</Fault>}
    </>
  );
}
