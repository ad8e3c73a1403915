import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { attempt, dismissErrors } from "../notices.ts";
import { Icon, type IconName } from "./Icon.tsx";

interface Props {
  icon?: IconName;
  /** For one without text. */
  label?: string;
  isMain?: boolean;
  isPlain?: boolean;
  disabled?: boolean;
  /** If it gives a promise, the button is busy until then, and a failure is shown. */
  onClick: () => unknown;
  children?: ComponentChildren;
}

export function Button({
  icon,
  label,
  isMain,
  isPlain,
  disabled,
  onClick,
  children,
}: Props): VNode {
  const [isBusy, setBusy] = useState(false);
  const click = (): void => {
    if (isBusy) return;
    dismissErrors();
    const work = onClick();
    if (!(work instanceof Promise)) return;
    setBusy(true);
    attempt(work.finally(() => setBusy(false)));
  };
  const kinds = ["button", isMain && "main", isPlain && "plain", label && "square"];
  return (
    <button
      type="button"
      class={kinds.filter(Boolean).join(" ")}
      aria-label={label}
      aria-busy={isBusy}
      title={label}
      disabled={disabled}
      onClick={click}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
