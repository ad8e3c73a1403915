// Agents as Watch and Analyse name them: built in, with changed weights, from a file or from a run.

import { signal } from "@preact/signals";
import { createStore, del, get, keys, set } from "idb-keyval";
import { sharedFiles } from "./engine/files.ts";
import type { Agent, AgentDescription, Game } from "./engine/protocol.ts";
import type { Bytes } from "./engine/requests.ts";
import { catalogue, shared } from "./engine/shared.ts";
import { findRun } from "./evolve/runs.ts";
import { keptAgent } from "./evolve/state.ts";
import { descriptionOf, gameNamed, hasOption, usualGame, withOption } from "./games.ts";
import { pairIf, type Pairs } from "./link.ts";
import { readStored, writeStored } from "./preferences.ts";

export interface Player extends Agent {
  /** The id of the run whose kept brain it is. */
  run?: string;
  /** Which generation that brain is from. */
  generation?: number;
}

export const isBuiltIn = (name: string): boolean =>
  catalogue.agents.some((known) => known.name === name);

/** Whether it is the visitor's own, which no list of built-in agents could bring back. */
export const isOwn = ({ weights, file, run }: Player): boolean =>
  (weights ?? file ?? run) !== undefined;

/** What a run's kept brain is called. */
export const KEPT_BRAIN = "your brain";

/** Other weights must not pass for a built-in agent, or for the brain that a run kept. */
export function titleOf(player: Player): string {
  const isChanged =
    player.name === KEPT_BRAIN
      ? player.weights !== undefined
      : isOwn(player) && isBuiltIn(player.name);
  return isChanged ? `${player.name}, changed` : player.name;
}

export function linkOfPlayer({ name, weights, file, run }: Player): Pairs {
  const source = run ? pairIf("run", run) : pairIf("file", file);
  return [["agent", name], ...pairIf("weights", weights), ...source];
}

/** Parts a link's agents from its other pairs. What follows an `agent` belongs to it. */
export function playersOfLink(pairs: Pairs): { players: Player[]; rest: Pairs } {
  const players: Player[] = [];
  const rest: Pairs = [];
  for (const [key, value] of pairs) {
    const last = players.at(-1);
    if (key === "agent") players.push({ name: value });
    else if (key !== "weights" && key !== "file" && key !== "run") rest.push([key, value]);
    else if (last && !isOwn(last)) last[key] = value;
    else players.push({ name: "shared", [key]: value });
  }
  return { players, rest };
}

/** The same agent as others could read it from a link. */
export function shareable(player: Player, { toml }: AgentDescription): Player {
  if (!player.file) return player;
  if (!toml) throw new Error(`${player.name} is too large for a link. Share its file instead.`);
  return { name: player.run ? "an evolved brain" : player.name, weights: toml };
}

/** Networks that were opened stay in the browser, so that a reload finds them. */
const openedBrains = createStore("tetris-lab-brains", "brains");
const MOST_OPENED_BRAINS = 12;

/** Takes in a brain from a file. Each gets a name of its own, since many are called best.brain. */
export async function adopt(name: string, bytes: Bytes): Promise<Player> {
  const file = `${Date.now()} ${name}`;
  sharedFiles.set(file, bytes);
  const { toml } = await shared.ask("describe", { agent: { name, file } });
  if (toml) return { name, weights: toml };
  try {
    await set(file, bytes, openedBrains);
    const outdated = (await keys<string>(openedBrains)).slice(0, -MOST_OPENED_BRAINS);
    for (const key of outdated) await del(key, openedBrains);
  } catch {
    // Without storage it lasts until the page is left.
  }
  return { name, file };
}

/** The same agent, with its run's latest brain or its file where an engine can read it. */
export async function located(player: Player): Promise<Player> {
  if (player.run) {
    const run = await findRun(player.run);
    return { ...player, file: keptAgent(run).file, generation: run.summary.kept?.number };
  }
  if (player.file && !sharedFiles.has(player.file)) {
    const bytes = await get<Bytes>(player.file, openedBrains).catch(() => undefined);
    if (!bytes) throw new Error(`${player.file} is not in this browser. Open the file again.`);
    sharedFiles.set(player.file, bytes);
  }
  return player;
}

/** `game`, or else the one that an agent needs. Those of the usual game can play any other. */
export function gameFor(agent: AgentDescription, game: Game): Game {
  const isSpecialist = agent.game !== usualGame().name;
  if (isSpecialist && agent.game !== descriptionOf(game).name)
    return gameNamed(agent.game, game.seed);
  const needsSize = agent.size && hasOption(game, "size");
  return needsSize && agent.size ? withOption(game, "size", agent.size) : game;
}

/** The visitor's own agents that this tab has had, latest last. Menus offer them again. */
export const shelf = signal(readStored<Player[]>("sessionStorage", "shelf") ?? []);
const SHELF_SIZE = 12;

export const isSamePlayer = (one: Player, other: Player): boolean =>
  JSON.stringify(linkOfPlayer(one)) === JSON.stringify(linkOfPlayer(other));

export function shelve(player: Player): void {
  if (!isOwn(player)) return;
  const others = shelf.peek().filter((other) => !isSamePlayer(other, player));
  shelf.value = [...others, player].slice(-SHELF_SIZE);
  writeStored("sessionStorage", "shelf", shelf.peek());
}
