// Small choices that outlast a visit.

import { effect, type Signal, signal } from "@preact/signals";

/** A browser may forbid storage. The choice then lasts for this visit. */
export function preference<T extends object>(name: string, usual: T): Signal<T> {
  const key = `tetris-lab.${name}`;
  const choice = signal(usual);
  try {
    choice.value = { ...usual, ...(JSON.parse(localStorage.getItem(key) ?? "{}") as Partial<T>) };
    effect(() => localStorage.setItem(key, JSON.stringify(choice.value)));
  } catch {
    // See above.
  }
  return choice;
}
