// The fittest members at play, each in a game of its own.

import { computed, signal } from "@preact/signals";
import { Engine } from "../engine/Engine.ts";
import type { Agent, Game, Watched } from "../engine/protocol.ts";
import { descriptionOf } from "../games.ts";
import { shownScreen } from "../link.ts";
import { attempt } from "../notices.ts";
import { NO_STEPS } from "../watch/steps.ts";
import { everyFrame, whenChanged } from "../work.ts";
import { gameOf, leaders, run } from "./state.ts";

const BOARDS = 4;
const PIECES_A_SECOND = matchMedia("(prefers-reduced-motion)").matches ? 1 : 10;
/** A game that is over stays up for the time of this many moves. */
const RESTS = PIECES_A_SECOND;
/** Each board goes on to the next game when it loses, and must not meet its neighbour's. */
const GAMES_APART = 1000;

const game = computed((): Game | null => run.value && gameOf(run.value, "1"));

/** Until the run has leaders, built-in agents stand in. A learner's one leader plays every board. */
export const players = computed((): Agent[] => {
  const [best] = leaders.value;
  if (best) return Array.from({ length: BOARDS }, (_, place) => leaders.value[place] ?? best);
  return game.value ? descriptionOf(game.value).watched.map((name) => ({ name })) : [];
});

/** One for each player, once they have started. */
export const boards = signal<Watched[]>([]);

const engine = new Engine({ startsLight: true });
let seated: Agent[] = [];
let rests: number[] = [];
let due = 0;

async function startGames(options: Game): Promise<void> {
  seated = players.value;
  rests = seated.map(() => 0);
  const start = async (agent: Agent, id: number): Promise<Watched> => {
    await engine.ask("watch", {
      id,
      agents: [agent],
      game: { ...options, number: GAMES_APART * id },
    });
    return engine.ask("step", { id, steps: NO_STEPS });
  };
  boards.value = await Promise.all(seated.map(start));
}

async function move(board: Watched, id: number): Promise<Watched> {
  const agent = players.value[id];
  if (agent && agent !== seated[id]) {
    seated = seated.with(id, agent);
    await engine.ask("seat", { id, agents: [agent] });
  }
  rests[id] = board.isOver ? (rests[id] ?? 0) + 1 : 0;
  const startsNextGame = rests[id] > RESTS;
  return engine.ask("step", { id, steps: { ...NO_STEPS, count: 1, startsNextGame } });
}

const isShown = (): boolean => shownScreen.value === "evolve";

whenChanged(
  () => isShown() && [run.value?.id, players.value.length],
  () => {
    engine.stop();
    boards.value = [];
    // Whatever is wrong with the game, the run says so.
    if (isShown() && game.value) attempt(startGames(game.value), () => undefined);
  },
);

everyFrame(
  () => boards.value.length > 0,
  async (seconds) => {
    due += seconds * PIECES_A_SECOND;
    if (due < 1) return;
    due %= 1;
    boards.value = await Promise.all(boards.value.map(move));
  },
);
