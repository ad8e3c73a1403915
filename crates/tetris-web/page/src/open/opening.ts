// Taking files in, and going to the screen that suits them.

import { signal } from "@preact/signals";
import { Engine } from "../engine/Engine.ts";
import { files } from "../engine/files.ts";
import type { Agent, Recording } from "../engine/requests.ts";
import { newRun, openRun } from "../evolve/runs.ts";
import { go, route } from "../link.ts";
import { attempt } from "../notices.ts";
import { MOST_AGENTS, pairsOf, portable } from "../watch/cast.ts";

const LARGEST_FILE = 256 << 20;
export const PASTED = "pasted text";

export interface Opened {
  name: string;
  enemy: string;
  recording: Recording;
}

/** It holds the recording that is open. */
export const viewer = new Engine();
export const opened = signal<Opened | null>(null);
export const fault = signal("");
export const isOpening = signal(false);

/** Files without a dot in their names could be taken for built-in ones. */
const pathOf = (name: string): string => (name.includes(".") ? name : `./${name}`);

async function watch(names: string[]): Promise<void> {
  if (names.length > MOST_AGENTS)
    throw new Error(`Up to ${MOST_AGENTS} brains can be watched at once.`);
  const agents: Agent[] = await Promise.all(names.map((name) => portable({ name, file: name })));
  go("watch", pairsOf({ agents }));
}

/** Of several files, the first that is no brain is opened. The others are there for it to name. */
async function openAll(names: string[], enemy: string): Promise<void> {
  for (const name of names) {
    const found = await viewer.ask("open", { name, enemy });
    if (found.kind === "brain") continue;
    if (found.kind === "recording") {
      opened.value = { name, enemy, recording: found };
      if (route.value.screen !== "open") go("open");
      return;
    }
    const bytes = files.get(name) ?? new Uint8Array();
    files.set(pathOf(name), bytes);
    await (found.kind === "recipe" ? newRun(pathOf(name)) : openRun(bytes));
    return go("evolve");
  }
  await watch(names);
}

function begin(work: () => Promise<void>): void {
  fault.value = "";
  isOpening.value = true;
  attempt(
    work().finally(() => (isOpening.value = false)),
    (message) => {
      fault.value = message;
      if (route.value.screen !== "open") go("open");
    },
  );
}

export function openFiles(given: File[]): void {
  if (!given.length) return;
  begin(async () => {
    for (const file of given) {
      if (file.size > LARGEST_FILE) throw new Error(`${file.name} is over the limit of 256 MiB.`);
      const contents = await file.arrayBuffer().catch(() => {
        throw new Error(
          `${file.name} cannot be read. Of a run folder, open best.brain or checkpoint.`,
        );
      });
      files.set(file.name, new Uint8Array(contents));
    }
    await openAll(
      given.map(({ name }) => name),
      "hatetris",
    );
  });
}

export function openText(text: string, enemy = "hatetris"): void {
  files.set(PASTED, new TextEncoder().encode(text));
  begin(() => openAll([PASTED], enemy));
}

export function changeEnemy({ name }: Opened, enemy: string): void {
  begin(() => openAll([name], enemy));
}
