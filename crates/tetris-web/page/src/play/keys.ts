// Which key does what, what it is called, and how a held one repeats.

import { computed, signal } from "@preact/signals";
import type { ControlDescription, Repeat } from "../engine/protocol.ts";
import { catalogue } from "../engine/shared.ts";
import { preference } from "../preferences.ts";

export type Action = Pick<ControlDescription, "name" | "title" | "key">;

export const PAUSE: Action = { name: "Pause", title: "Pause", key: "KeyP" };
export const RESTART: Action = { name: "Restart", title: "New game", key: "KeyR" };

export const actionsOf = (controls: ControlDescription[]): Action[] => [
  ...controls,
  PAUSE,
  RESTART,
];

/** By the action's name. Each is a place on the keyboard, whatever its layout. */
const chosenKeys = preference<Record<string, string>>("keys");
const chosenRepeat = preference<Repeat>("repeat");

/** A usual key that the visitor has given to another action stays with that one. */
export function keyOf({ name, key }: Action): string {
  const chosen = chosenKeys.value;
  return chosen[name] ?? (Object.values(chosen).includes(key) ? "" : key);
}

export const repeat = computed((): Repeat => ({ ...catalogue.repeat, ...chosenRepeat.value }));
export const changeRepeat = (changes: Partial<Repeat>): void => chosenRepeat.change(changes);

export function resetKeys(): void {
  chosenKeys.reset();
  chosenRepeat.reset();
}

/** An action of any game that had the key gets the other's in exchange. */
export function bind(action: Action, code: string): void {
  const changes: Record<string, string> = {};
  for (const other of catalogue.games.flatMap((game) => actionsOf(game.controls))) {
    if (keyOf(other) === code) changes[other.name] = keyOf(action);
  }
  chosenKeys.change({ ...changes, [action.name]: code });
}

interface LayoutKeyboard {
  getLayoutMap?: () => Promise<Map<string, string>>;
}

/** What is printed on each key. Only some browsers tell, so it is also learned from presses. */
const toldLetters = signal(new Map<string, string>());
const learnedLetters = preference<Record<string, string>>("letters");

(navigator as { keyboard?: LayoutKeyboard }).keyboard?.getLayoutMap?.().then(
  (letters) => (toldLetters.value = new Map(letters)),
  () => undefined,
);

export function learnLetter({ code, key, shiftKey, altKey, ctrlKey }: KeyboardEvent): void {
  const isLetter = key.trim().length === 1 && !code.startsWith("Numpad");
  const isPlain = !shiftKey && !altKey && !ctrlKey;
  if (isLetter && isPlain && learnedLetters.value[code] !== key)
    learnedLetters.change({ [code]: key });
}

const ARROWS: Record<string, string> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
};

export function keyName(code: string): string {
  const letter = learnedLetters.value[code] ?? toldLetters.value.get(code);
  if (letter) return letter.toUpperCase();
  if (!code) return "none";
  return ARROWS[code] ?? code.replace(/^(Key|Digit)/, "").replace(/([a-z])([A-Z\d])/g, "$1 $2");
}
