// The owner of the Play screen. Each game has a table, which waits while others are played.

import { effect, signal } from "@preact/signals";
import { descriptionOf, gameOfLink, linkOfGame } from "../games.ts";
import { isSameLink, type Pairs, type Route, shownScreen } from "../link.ts";
import { Table } from "./Table.ts";

/** By the name of the game. */
const tables = new Map<string, Table>();

/** The one that is shown. */
export const table = signal<Table | null>(null);

export function linkOfTable({ game, description }: Table): Pairs {
  // Left out of a link, these would get the values that suit play by hand.
  return linkOfGame(game.value, Object.keys(description.optionsByHand));
}

export const address = (): Pairs => (table.value ? linkOfTable(table.value) : []);

export async function follow({ pairs, isReturn }: Route): Promise<void> {
  if (table.value && !pairs.length) return;
  // A person wants new pieces each time. The address has the seed, so a game can be repeated.
  const given = gameOfLink(pairs, String(Math.floor(Math.random() * 1e6)));
  const { name, optionsByHand } = descriptionOf(given);
  const game = { ...given, options: { ...optionsByHand, ...given.options } };
  const known = tables.get(name);
  const namesOnlyGame = pairs.every(([key]) => key === "game");
  // Back may pass the address of an earlier game, which must not end the one under way.
  const isKept =
    known &&
    (namesOnlyGame ||
      isSameLink(pairs, linkOfTable(known)) ||
      (isReturn && known.phase.value !== "ready"));
  const next = known ?? new Table(game);
  if (!isKept) await next.setUp(game);
  tables.set(name, next);
  table.value = next;
}

effect(() => {
  if (shownScreen.value !== "play") table.peek()?.pause();
});

// Nothing stores a game, so the browser asks before it throws one away.
addEventListener("beforeunload", (event) => {
  const phases = [...tables.values()].map(({ phase }) => phase.value);
  if (phases.includes("running") || phases.includes("paused")) event.preventDefault();
});
