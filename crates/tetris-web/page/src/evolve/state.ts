// The run that the page shows. It goes on while other screens are open.

import { signal } from "@preact/signals";
import { sharedFiles } from "../engine/files.ts";
import type { Agent, Game, Summary } from "../engine/protocol.ts";
import type { Answer, Bytes } from "../engine/requests.ts";

export interface Run {
  /** Runs with one id have the same settings but for their end, and so the same generations. */
  id: string;
  summary: Summary;
  checkpoint: Bytes;
  /** The kept one, which is empty until there is a generation. */
  brain: Bytes;
}

export const run = signal<Run | null>(null);
export const isTraining = signal(false);
/** Why training has stopped by itself before its end. */
export const trainingFault = signal("");
/** The latest generation's, best first. */
export const leaders = signal<Agent[]>([]);
export const advice = signal<string[]>([]);
/** Pieces a second, while it trains. */
export const speed = signal(0);

export const newId = (): string => `run-${Date.now()}-${Math.random().toString(36).slice(2, 6)}`;

export function runOf(
  id: string,
  { value: summary, parts }: Omit<Answer<Summary>, "seconds">,
): Run {
  const [checkpoint = new Uint8Array(), brain = new Uint8Array()] = parts;
  return { id, summary, checkpoint, brain };
}

/** The kept brain, as a file of its own for each generation that it has come from. */
export function keptAgent({ id, summary, brain }: Run): Agent {
  const file = `${id}-${summary.kept?.number}.brain`;
  if (!sharedFiles.has(file)) sharedFiles.set(file, brain);
  return { name: "kept brain", file };
}

export function gameOf({ summary }: Run, seed: string): Game {
  return { options: summary.gameOptions, seed, number: 0 };
}
