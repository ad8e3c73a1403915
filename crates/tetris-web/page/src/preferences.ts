// Small choices that outlast a visit. A browser may forbid storage, and they then last for this one.

import { signal } from "@preact/signals";

/** `localStorage` is shared by all tabs, and `sessionStorage` is one tab's own across reloads. */
type Area = "localStorage" | "sessionStorage";

export function readStored<T>(area: Area, name: string): T | undefined {
  try {
    return (JSON.parse(window[area].getItem(`tetris-lab.${name}`) ?? "null") as T) ?? undefined;
  } catch {
    return undefined;
  }
}

export function writeStored(area: Area, name: string, value: unknown): void {
  try {
    window[area].setItem(`tetris-lab.${name}`, JSON.stringify(value));
  } catch {
    // The choice still holds until the page is left.
  }
}

export interface Preference<T> {
  /** Only what has been chosen. */
  readonly value: Partial<T>;
  change(changes: Partial<T>): void;
  reset(): void;
}

/** Some choices that all tabs share. A change in one shows in the others, and undoes none of theirs. */
export function preference<T extends object>(name: string): Preference<T> {
  const read = (): Partial<T> | undefined => readStored<Partial<T>>("localStorage", name);
  const chosen = signal(read() ?? {});
  addEventListener("storage", () => (chosen.value = read() ?? {}));
  const set = (value: Partial<T>): void => {
    chosen.value = value;
    writeStored("localStorage", name, value);
  };
  return {
    get value() {
      return chosen.value;
    },
    change: (changes) => set({ ...chosen.peek(), ...read(), ...changes }),
    reset: () => set({}),
  };
}
