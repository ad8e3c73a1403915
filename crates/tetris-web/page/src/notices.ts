// Messages that belong to no one control.

import { signal } from "@preact/signals";
import { Stopped } from "./engine/Stopped.ts";

export interface Notice {
  text: string;
  isError: boolean;
}

const MOST_NOTICES = 3;

/** Oldest first. */
export const notices = signal<Notice[]>([]);

function post(notice: Notice): void {
  const others = notices.peek().filter(({ text, isError }) => isError && text !== notice.text);
  notices.value = [...others, notice].slice(-MOST_NOTICES);
}

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}

/** An error is about what was last done, so it goes when the visitor does something else. */
export function dismissErrors(): void {
  if (notices.peek().some(({ isError }) => isError)) {
    notices.value = notices.peek().filter(({ isError }) => !isError);
  }
}

/** Shows `text` for as long as it takes to read. */
export function tell(text: string): void {
  const notice = { text, isError: false };
  post(notice);
  setTimeout(() => dismiss(notice), 2500 + 50 * text.length);
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

/** Lets `work` run, and hands its failure to `onError`, or else shows it. */
export function attempt(work: Promise<unknown>, onError?: (message: string) => void): void {
  work.catch((error: unknown) => {
    if (error instanceof Stopped) return;
    if (onError) onError(messageOf(error));
    else post({ text: messageOf(error), isError: true });
  });
}
