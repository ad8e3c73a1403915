import type { ComponentChildren, SelectHTMLAttributes, VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { attempt } from "../notices.ts";
import { Fault } from "./Fault.tsx";

type Props = Pick<SelectHTMLAttributes, "id" | "aria-label" | "aria-describedby"> & {
  /** What is in force. */
  value: string;
  /** If it fails, the menu goes back to what is in force, and says why. */
  onChoose: (value: string) => Promise<void>;
  /** Its options. */
  children: ComponentChildren;
};

export function Menu({ value, onChoose, children, ...rest }: Props): VNode {
  const [awaited, setAwaited] = useState<string>();
  const [refusal, setRefusal] = useState("");
  useLayoutEffect(() => setRefusal(""), [value]);
  const choose = (chosen: string): void => {
    setRefusal("");
    setAwaited(chosen);
    attempt(
      onChoose(chosen).finally(() => setAwaited(undefined)),
      setRefusal,
    );
  };
  return (
    <>
      <select
        {...rest}
        value={awaited ?? value}
        aria-busy={awaited !== undefined}
        onChange={({ currentTarget }) => choose(currentTarget.value)}
      >
        {children}
      </select>
      <Fault>{refusal}</Fault>
    </>
  );
}
