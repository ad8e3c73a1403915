// Messages that belong to no one control.

import { signal } from "@preact/signals";
import { Stopped } from "./engine/Engine.ts";

export const notice = signal<{ text: string; isError: boolean } | null>(null);

export function tell(text: string): void {
  const own = { text, isError: false };
  notice.value = own;
  setTimeout(() => notice.value === own && (notice.value = null), 2500);
}

/** Lets `work` run, and hands its failure to `onError`, or else shows it. */
export function attempt(work: Promise<unknown>, onError?: (message: string) => void): void {
  work.catch((error: unknown) => {
    if (error instanceof Stopped) return;
    const text = error instanceof Error ? error.message : String(error);
    if (onError) onError(text);
    else notice.value = { text, isError: true };
  });
}
