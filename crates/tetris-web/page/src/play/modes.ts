// The three games that a person can play.

import type { Agent } from "../engine/requests.ts";

export interface Mode {
  variant: string;
  title: string;
  about: string;
  /** Gives hints, and can take the controls. */
  helper: Agent;
  rival?: Agent;
  /** Those that differ from the game's usual ones. */
  options?: Record<string, string>;
}

export const MODES: Mode[] = [
  {
    variant: "research",
    title: "Classic",
    about:
      "The research game: no hold and no kicks. The adversary deals the piece that is worst for you.",
    helper: { name: "dellacherie" },
  },
  {
    variant: "guideline",
    title: "Versus",
    about:
      "Modern Tetris against duelist, with hold, kicks and spins. What you clear rises as garbage on its side.",
    helper: { name: "duelist" },
    rival: { name: "duelist" },
  },
  {
    variant: "hatetris",
    title: "HATETRIS",
    about:
      "qntm's game always deals the worst piece. Nothing falls by itself, and five lines is a good start.",
    helper: { name: "well-weights" },
    // Each hint searches to the end of the game, and must not hold up the keys.
    options: { beam: "5" },
  },
];

/** Rows a second, and a rival's pieces a second. */
export const SPEEDS = [0.5, 1, 1.5, 2, 3, 4, 6, 8, 12, 20];
export const PACES = [0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 2.5, 3, 5];
