// Which key does what, and how a held one repeats.

import type { Control } from "../engine/requests.ts";
import type { IconName } from "../parts/Icon.tsx";
import { preference } from "../preferences.ts";

export type Action = Control | "Pause" | "Restart";

/** `only` names the one game that has it. */
export const ACTIONS: { action: Action; title: string; icon?: IconName; only?: string }[] = [
  { action: "Left", title: "Left", icon: "left" },
  { action: "SoftDrop", title: "Down", icon: "down" },
  { action: "Right", title: "Right", icon: "right" },
  { action: "TurnBack", title: "Turn back", icon: "turnBack", only: "guideline" },
  { action: "Turn", title: "Turn", icon: "again" },
  { action: "HardDrop", title: "Drop", icon: "drop" },
  { action: "Hold", title: "Hold", icon: "hold", only: "guideline" },
  { action: "Undo", title: "Undo", icon: "undo", only: "hatetris" },
  { action: "Pause", title: "Pause" },
  { action: "Restart", title: "New game" },
];

export const actionsOf = (variant: string): typeof ACTIONS =>
  ACTIONS.filter(({ only }) => (only ?? variant) === variant);

/** Each is a place on the keyboard, whatever its layout. */
export const USUAL_KEYS: Record<Action, string> = {
  Left: "ArrowLeft",
  Right: "ArrowRight",
  SoftDrop: "ArrowDown",
  HardDrop: "Space",
  Turn: "ArrowUp",
  TurnBack: "KeyZ",
  Hold: "KeyC",
  Undo: "KeyU",
  Pause: "KeyP",
  Restart: "KeyR",
};
/** In milliseconds: before a held key repeats (DAS), between repeats (ARR), and for each row down. */
export const USUAL_REPEAT = { delay: 150, interval: 35, down: 35 };

export const keys = preference("keys", USUAL_KEYS);
export const repeat = preference("repeat", USUAL_REPEAT);

export function actionOf(code: string): Action | undefined {
  return ACTIONS.find(({ action }) => keys.value[action] === code)?.action;
}

/** An action that had the key gets the other's in exchange. */
export function bind(action: Action, code: string): void {
  const other = actionOf(code);
  keys.value = { ...keys.value, ...(other && { [other]: keys.value[action] }), [action]: code };
}

export function keyName(code: string): string {
  const arrows: Record<string, string> = {
    ArrowLeft: "←",
    ArrowRight: "→",
    ArrowUp: "↑",
    ArrowDown: "↓",
  };
  return arrows[code] ?? code.replace(/^(Key|Digit)/, "").replace(/([a-z])([A-Z\d])/g, "$1 $2");
}
