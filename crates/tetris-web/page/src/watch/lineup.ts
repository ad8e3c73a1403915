// The watched games, kept going at some speed while their screen is shown.

import { batch, computed, signal } from "@preact/signals";
import { titleOf } from "../agents.ts";
import { Engine } from "../engine/Engine.ts";
import type { Agent, Game, Steps, Watched } from "../engine/protocol.ts";
import { shownScreen } from "../link.ts";
import { attempt } from "../notices.ts";
import { saveAnswer } from "../saving.ts";
import { everyFrame, whenChanged } from "../work.ts";
import type { Seat } from "./seats.ts";
import { NO_STEPS } from "./steps.ts";

/** Steps a second. */
export const SPEEDS = [1, 2, 4, 8, 16, 30, 60, 250, 1000, 10_000, Infinity];
/** Above this speed a step is a whole piece, also for players that press keys. */
const FASTEST_KEYS = 60;
/** In seconds: how long one request should take at most, and how long the last boards stay up. */
const LONGEST_REQUEST = 0.03;
const BETWEEN_GAMES = 2.5;

/** The speed to start at. A game with its own clock has a step for each frame, and starts in real time. */
export const usualNotch = (hasOwnClock: boolean): number => SPEEDS.indexOf(hasOwnClock ? 60 : 4);

export const notch = signal(usualNotch(false));
export const speed = computed(() => SPEEDS[notch.value] ?? 1);
export const isPaused = signal(matchMedia("(prefers-reduced-motion)").matches);
/** The key of the seat whose reasons are shown. */
export const chosenKey = signal(-1);
/** The keys of the seats that play, in the order of their frames. */
export const playingKeys = signal<number[]>([]);
export const watched = signal<Watched | null>(null);
/** The number of the game that is under way. */
export const gameNumber = signal(0);
/** The index of the candidate that the visitor looks at, in place of the agent's own move. */
export const pickedPlace = signal<number | null>(null);

const engine = new Engine();
const ID = 0;

/** Steps that are due, and the most that one request can take in time. */
let due = 0;
let mostSteps = 1;
/** In seconds: since the boards last changed. */
let unchanged = 0;

export async function step(wanted: Partial<Steps> = {}): Promise<void> {
  const place = playingKeys.peek().indexOf(chosenKey.peek());
  const about = { chosen: place < 0 ? null : place, wantsCandidates: isPaused.peek() };
  const { value: next, seconds } = await engine.call("step", {
    id: ID,
    steps: { ...NO_STEPS, ...wanted, ...about },
  });
  batch(() => {
    watched.value = next;
    gameNumber.value = next.number;
    pickedPlace.value = null;
  });
  const { count = 0 } = wanted;
  if (count) {
    const inTime = Math.floor((count * LONGEST_REQUEST) / seconds);
    mostSteps = Math.max(1, Math.min(4 * count, inTime));
  }
}

/** Pictures label each board with its agent's name. */
const agentOf = ({ player }: Seat): Agent => ({ ...player, name: titleOf(player) });

/** Starts the game anew for those of `seats` who can play it. */
export function startGames(seats: Seat[], game: Game): void {
  const playing = seats.filter(({ fault }) => !fault);
  engine.stop();
  due = 0;
  mostSteps = 1;
  batch(() => {
    watched.value = null;
    gameNumber.value = game.number;
    playingKeys.value = playing.map(({ key }) => key);
  });
  if (!playing.length) return;
  attempt(engine.ask("watch", { id: ID, agents: playing.map(agentOf), game }));
  // If it fails, the request before it has said why.
  attempt(step(), () => undefined);
}

/** Lets changed agents take over in mid-game. */
export async function handOver(seats: Seat[]): Promise<void> {
  const playing = seats.filter(({ fault }) => !fault);
  // Asked together, no other request comes between them and finds the picture empty.
  await Promise.all([engine.ask("seat", { id: ID, agents: playing.map(agentOf) }), step()]);
}

export const savePicture = (): Promise<void> =>
  saveAnswer("game.gif", engine.call("watchPicture", { id: ID }));

async function advance(seconds: number): Promise<void> {
  unchanged += seconds;
  if (watched.value?.isOver) {
    if (unchanged < BETWEEN_GAMES) return;
    unchanged = 0;
    return step({ startsNextGame: true });
  }
  // At full speed, no time at all would make the product not a number.
  due = Math.min(due + (speed.value * seconds || 0), mostSteps + 0.99);
  const count = Math.floor(due);
  if (!count) return;
  const steps = { count, byKeys: speed.value <= FASTEST_KEYS, seconds: unchanged };
  due -= count;
  unchanged = 0;
  await step(steps);
}

everyFrame(
  () => shownScreen.value === "watch" && !isPaused.value && watched.value !== null,
  advance,
);

whenChanged(
  () => [isPaused.value, chosenKey.value, watched.value !== null],
  () => watched.peek() && attempt(step()),
);
