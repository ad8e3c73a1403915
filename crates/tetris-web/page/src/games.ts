// Games with their options, in a link and on a screen. What each can do is in its description.

import type { Game, GameDescription, Setting } from "./engine/protocol.ts";
import { catalogue } from "./engine/shared.ts";
import { pairIf, type Pairs, refuseRepeats } from "./link.ts";

/** The game that is played unless another is named. */
export const usualGame = (): GameDescription => catalogue.games[0] as GameDescription;

export function descriptionOf({ options }: Pick<Game, "options">): GameDescription {
  const name = options.variant?.trim().toLowerCase() ?? usualGame().name;
  const found = catalogue.games.find((game) => game.name === name);
  if (found) return found;
  const names = catalogue.games.map((game) => game.name).join(", ");
  throw new Error(`There is no game called “${name.slice(0, 60)}”. Choose one of ${names}.`);
}

/** The game called `name`, with its usual options. */
export const gameNamed = (name: string, seed: string): Game => ({
  options: { variant: name },
  seed,
  number: 0,
});

/** Its options, with their values. */
export function optionsOf(game: Game): Setting[] {
  return descriptionOf(game).options.map((option) => ({
    ...option,
    value: game.options[option.name] ?? option.value,
  }));
}

export const hasOption = (game: Game, name: string): boolean =>
  descriptionOf(game).options.some((option) => option.name === name);

/** It is the first game of its seed again. */
export function withOption(game: Game, name: string, value: string): Game {
  return { options: { ...game.options, [name]: value }, seed: game.seed, number: 0 };
}

/** Whatever is not the seed or the number is taken for an option, so the engine refuses a stray key. */
export function gameOfLink(pairs: Pairs, usualSeed: string): Game {
  refuseRepeats(pairs);
  const { seed = usualSeed, number = "0", game, ...options } = Object.fromEntries(pairs);
  if (!/^\d{1,9}$/.test(number)) throw new Error("number must be a whole number below a billion");
  if (game !== undefined) options.variant = game;
  return { options, seed, number: Number(number) };
}

/** `always` has options that the link must state even if they have their usual values. */
export function linkOfGame(game: Game, always: string[] = []): Pairs {
  const { name, options } = descriptionOf(game);
  const changed = Object.entries(game.options).filter(([key, value]) => {
    const isUsual = options.find((option) => option.name === key)?.value === value;
    return key !== "variant" && (!isUsual || always.includes(key));
  });
  const number = pairIf("number", game.number ? String(game.number) : null);
  return [["game", name], ...changed, ["seed", game.seed], ...number];
}
