// A game's options, in a link and on a screen.

import type { Game, Setting } from "./engine/requests.ts";
import { catalogue } from "./engine/shared.ts";
import type { Pairs } from "./link.ts";

export const variantOf = (game: Game): string => game.options.variant ?? "research";

/** The options that its variant has, with their values. */
export function optionsOf(game: Game): Setting[] {
  return catalogue.value.options
    .filter(({ needs }) => needs?.includes(variantOf(game)) ?? true)
    .map((option) => ({ ...option, value: game.options[option.name] ?? option.value }));
}

export function withOption(game: Game, name: string, value: string): Game {
  if (name === "seed") return { options: game.options, seed: value };
  const options = name === "variant" ? { variant: value } : { ...game.options, [name]: value };
  return { options, seed: game.seed };
}

/** Whatever is not the seed or the number is taken for an option, so the engine refuses a stray key. */
export function gameOfLink(pairs: Pairs, usualSeed: string): Game {
  const repeated = pairs.find(
    ([key], place) => pairs.findIndex(([other]) => other === key) < place,
  );
  if (repeated) throw new Error(`${repeated[0]} is given twice`);
  const { seed = usualSeed, number = "0", game, ...options } = Object.fromEntries(pairs);
  if (!/^\d{1,9}$/.test(number)) throw new Error("number must be a whole number below a billion");
  const variant: Record<string, string> =
    game === undefined ? {} : { variant: game.trim().toLowerCase() };
  return { options: { ...options, ...variant }, seed, number: Number(number) };
}

export function linkOfGame(game: Game): Pairs {
  const usual = optionsOf({ options: { variant: variantOf(game) }, seed: "" });
  const changed = Object.entries(game.options).filter(
    ([name, value]) =>
      name !== "variant" && usual.find((option) => option.name === name)?.value !== value,
  );
  const number: Pairs = game.number ? [["number", String(game.number)]] : [];
  return [["game", variantOf(game)], ...changed, ["seed", game.seed], ...number];
}
