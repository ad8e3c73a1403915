// The run that the page shows. It goes on while other screens are open.

import { signal } from "@preact/signals";
import type { Answered } from "../engine/Engine.ts";
import { files } from "../engine/files.ts";
import type { Agent, Bytes, Game, Summary } from "../engine/requests.ts";

/** The id of a run that has no generation yet. */
export const DRAFT = "draft";

export interface Run {
  id: string;
  summary: Summary;
  checkpoint: Bytes;
  /** Empty until there is a generation. */
  brain: Bytes;
}

export const run = signal<Run | null>(null);
export const isTraining = signal(false);
/** The latest generation's, best first. */
export const leaders = signal<Agent[]>([]);
export const advice = signal<string[]>([]);
/** Pieces a second, while it trains. */
export const speed = signal(0);

export function runOf(id: string, { value: summary, parts }: Answered<Summary>): Run {
  const [checkpoint = new Uint8Array(), brain = new Uint8Array()] = parts;
  const started = id === DRAFT ? `run-${Date.now()}` : id;
  return { id: summary.done ? started : DRAFT, summary, checkpoint, brain };
}

/** The kept brain, as a file of its own for each generation that it has come from. */
export function keptAgent({ id, summary, brain }: Run): Agent {
  const file = `${id}-${summary.kept?.number}.brain`;
  if (!files.has(file)) files.set(file, brain);
  return { name: "kept brain", file };
}

export function gameOf({ summary }: Run, seed: string): Game {
  const own = summary.settings.filter(({ path }) => path.startsWith("game."));
  return { options: Object.fromEntries(own.map(({ name, value }) => [name, value])), seed };
}
