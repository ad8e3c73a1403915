// The adversary's slider shows and changes the option `pieces`, and has no value of its own.

import type { Game } from "../engine/protocol.ts";
import { descriptionOf } from "../games.ts";

const ADVERSARY = /^\s*adversary:\s*(\d+)%?(.*)$/is;

export function adversaryOf({ options }: Game): number {
  return Number(ADVERSARY.exec(options.pieces ?? "")?.[1] ?? 0);
}

/** The source of pieces that the visitor has chosen, if the adversary would replace it. */
export function otherSource(game: Game): string | undefined {
  const usual = descriptionOf(game).options.find(({ name }) => name === "pieces")?.value;
  const { pieces } = game.options;
  return pieces === undefined || pieces === usual || ADVERSARY.test(pieces) ? undefined : pieces;
}

/** A judge that was named stays. */
export function withAdversary(game: Game, percent: number): Game {
  const { pieces = "", ...others } = game.options;
  const judge = ADVERSARY.exec(pieces)?.[2] ?? "";
  const options = percent || judge ? { ...others, pieces: `adversary:${percent}${judge}` } : others;
  return { ...game, options };
}
