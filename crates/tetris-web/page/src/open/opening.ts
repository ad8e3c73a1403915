// The owner of the Open screen: taking files in, and going to the screen that suits them.

import { effect, signal } from "@preact/signals";
import { adopt } from "../agents.ts";
import { Engine } from "../engine/Engine.ts";
import { type Files, sharedFiles } from "../engine/files.ts";
import type { Bytes } from "../engine/requests.ts";
import { catalogue } from "../engine/shared.ts";
import { openCheckpoint, restore } from "../evolve/runs.ts";
import {
  go,
  isSameLink,
  LONGEST_LINK,
  type Pairs,
  redirect,
  type Route,
  route,
  shownScreen,
} from "../link.ts";
import { attempt, messageOf } from "../notices.ts";
import { seatOpened } from "../watch/cast.ts";
import { Viewing } from "./Viewing.ts";

const LARGEST_FILE = 256 << 20;
const PASTED = "pasted text";

export const viewing = signal<Viewing | null>(null);
/** Why the last file or text was refused. */
export const fault = signal("");
export const isOpening = signal(false);
/** What stands in the field for text. */
export const pasted = signal("");

effect(() => {
  if (route.value.screen !== "open") fault.value = "";
});

async function openBrains(files: Files): Promise<void> {
  const players = [];
  for (const [name, bytes] of files) {
    players.push(await adopt(name, bytes));
    // Settings can name it, such as an adversary's judge.
    sharedFiles.set(name, bytes);
  }
  await seatOpened(players);
}

async function openRecipe(engine: Engine, name: string, files: Files): Promise<void> {
  // A file without a dot in its name could be taken for a built-in recipe.
  const recipe = name.includes(".") ? name : `./${name}`;
  files.set(recipe, files.get(name) ?? new Uint8Array());
  const { parts } = await engine.call("newRun", { recipe, changes: [] });
  await openCheckpoint(parts[0] ?? new Uint8Array());
}

/**
 * Of several files, the first that is no brain is opened, and the others are there for it to name.
 * Gives the screen that shows what was opened.
 */
async function open(given: Files, options: Record<string, string> = {}): Promise<string> {
  const files = new Map(given);
  const engine = new Engine({ files });
  try {
    for (const [name, bytes] of given) {
      const contents = await engine.ask("open", { name, options });
      if (contents.kind === "brain") continue;
      if (contents.kind === "recording") {
        viewing.value?.close();
        viewing.value = new Viewing({ name, files: given, options }, contents, engine);
        return "open";
      }
      await (contents.kind === "recipe" ? openRecipe(engine, name, files) : openCheckpoint(bytes));
      return "evolve";
    }
    await openBrains(given);
    return "watch";
  } finally {
    if (!viewing.value?.uses(engine)) engine.stop();
  }
}

/** Opens what the visitor has chosen, dropped or pasted, on whichever screen. */
function openAndShow(read: () => Promise<Files>): void {
  const work = async (): Promise<void> => {
    await restore();
    const screen = await open(await read());
    if (route.value.screen !== screen || !shownScreen.value) go(screen);
  };
  fault.value = "";
  isOpening.value = true;
  attempt(
    work().finally(() => (isOpening.value = false)),
    (message) => {
      if (route.value.screen !== "open" || !shownScreen.value) go("open");
      fault.value = message;
    },
  );
}

async function contentsOf(file: File): Promise<Bytes> {
  if (file.size > LARGEST_FILE) throw new Error(`${file.name} is over the limit of 256 MiB.`);
  const contents = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} cannot be read. Of a run folder, open best.brain or checkpoint.`);
  });
  return new Uint8Array(contents);
}

export function openFiles(given: File[]): void {
  if (!given.length) return;
  openAndShow(async () => {
    const files: Files = new Map();
    for (const file of given) files.set(file.name, await contentsOf(file));
    return files;
  });
}

const fileOfText = (text: string): Files => new Map([[PASTED, new TextEncoder().encode(text)]]);

export function openPasted(): void {
  openAndShow(() => Promise.resolve(fileOfText(pasted.value)));
}

/** Opens the recording again with another option of its game, at the same step. */
export async function changeOption(name: string, value: string): Promise<void> {
  if (!viewing.value) return;
  const { source, step } = viewing.value;
  await open(source.files, { ...source.options, [name]: value });
  viewing.value.goTo(step.value);
}

export const address = (): Pairs => viewing.value?.link(LONGEST_LINK) ?? [];

export async function follow(wanted: Route): Promise<void> {
  const { text, ...options } = Object.fromEntries(wanted.pairs);
  const known = [...new Set(catalogue.games.flatMap(({ replayOptions }) => replayOptions))];
  const stray = Object.keys(options).find((key) => !known.includes(key));
  if (stray !== undefined)
    throw new Error(`${stray} is unknown; use ${["text", ...known].join(" or ")}`);
  if (text === undefined || isSameLink(wanted.pairs, address())) return;
  fault.value = "";
  try {
    const screen = await open(fileOfText(text), options);
    if (screen !== "open" && route.value.pairs === wanted.pairs) redirect(screen);
  } catch (cause) {
    fault.value = messageOf(cause);
  }
}
