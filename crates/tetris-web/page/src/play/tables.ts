// The owner of the Play screen. Each game has a table, which waits while others are played.

import { effect, signal } from "@preact/signals";
import type { GameDescription, Rung } from "../engine/protocol.ts";
import { descriptionOf, gameOfLink, linkOfGame } from "../games.ts";
import { isSameLink, pairIf, type Pairs, refuseRepeats, type Route, shownScreen } from "../link.ts";
import { Table } from "./Table.ts";

/** By the name of the game. */
const tables = new Map<string, Table>();

/** The one that is shown. */
export const table = signal<Table | null>(null);

export function linkOfTable({ game, description, rung }: Table): Pairs {
  // Left out of a link, these would get the values that suit play by hand.
  const ofGame = linkOfGame(game.value, Object.keys(description.optionsByHand));
  return [...ofGame, ...pairIf("rung", rung.value && String(rung.value.number))];
}

function rungOfLink(pairs: Pairs, { ladder }: GameDescription): Rung | null {
  const typed = pairs.find(([key]) => key === "rung")?.[1];
  if (typed === undefined) return null;
  const rung = ladder.find(({ number }) => String(number) === typed.trim());
  if (rung) return rung;
  throw new Error(
    ladder.length ? `rung must be from 1 to ${ladder.length}` : "This game has no ladder.",
  );
}

export const address = (): Pairs => (table.value ? linkOfTable(table.value) : []);

export async function follow({ pairs, isReturn }: Route): Promise<void> {
  if (table.value && !pairs.length) return;
  refuseRepeats(pairs);
  // A person wants new pieces each time. The address has the seed, so a game can be repeated.
  const ofGame = pairs.filter(([key]) => key !== "rung");
  const given = gameOfLink(ofGame, String(Math.floor(Math.random() * 1e6)));
  const description = descriptionOf(given);
  const { name, optionsByHand } = description;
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
  if (!isKept) await next.setUp(game, rungOfLink(pairs, description));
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
