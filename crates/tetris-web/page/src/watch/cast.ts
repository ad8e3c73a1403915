// The owner of the Watch screen: who is watched, and in which game. No change to one seat or to the
// game takes an agent away, and the visitor's own agents go to the shelf when they are replaced.

import { batch, signal } from "@preact/signals";
import {
  gameFor,
  isOwn,
  isSamePlayer,
  linkOfPlayer,
  type Player,
  playersOfLink,
  shareable,
  shelve,
} from "../agents.ts";
import type { Game, Weight } from "../engine/protocol.ts";
import { shared } from "../engine/shared.ts";
import { run } from "../evolve/state.ts";
import { descriptionOf, gameOfLink, linkOfGame } from "../games.ts";
import { isSameLink, type Pairs, type Route, shownScreen } from "../link.ts";
import { attempt } from "../notices.ts";
import { USUAL_EFFORT } from "../Scorer.ts";
import { inTurns, whenChanged } from "../work.ts";
import { chosenKey, gameNumber, handOver, notch, startGames, usualNotch } from "./lineup.ts";
import { type Seat, seatFor, withPlayer } from "./seats.ts";

export const MOST_SEATS = 4;

export interface Cast {
  seats: Seat[];
  game: Game;
  /** The game in a few words. */
  about: string;
}

export const cast = signal<Cast | null>(null);
/** How much work goes into the scores. */
export const effort = signal(USUAL_EFFORT);

/** Each change starts from the outcome of the one before. */
const inTurn = inTurns();

function change(work: (now: Cast) => Promise<void>): Promise<void> {
  return inTurn(async () => {
    if (cast.value) await work({ ...cast.value, game: gameUnderWay(cast.value) });
  });
}

const gameUnderWay = ({ game }: Cast): Game => ({ ...game, number: gameNumber.value });

/** Starts `game` for `wanted`, unless the engine refuses the game. */
async function install(wanted: Seat[], game: Game, chosen?: Seat): Promise<void> {
  const agents = wanted.map(({ player }) => player);
  const { about, faults } = await shared.ask("check", { agents, game });
  const seats = wanted.map((seat, place) => ({ ...seat, fault: faults[place] ?? null }));
  for (const earlier of cast.value?.seats ?? []) {
    if (seats.some(({ key }) => key === earlier.key)) continue;
    earlier.scorer.stop();
    shelve(earlier.player);
  }
  const stillChosen = seats.find(({ key, fault }) => key === chosenKey.value && !fault);
  const { hasOwnClock } = descriptionOf(game);
  const hadOwnClock = cast.value !== null && descriptionOf(cast.value.game).hasOwnClock;
  batch(() => {
    if (hasOwnClock !== hadOwnClock) notch.value = usualNotch(hasOwnClock);
    cast.value = { seats, game, about };
    effort.value = USUAL_EFFORT;
    chosenKey.value =
      (chosen ?? stillChosen ?? seats.find(({ fault }) => !fault) ?? seats[0])?.key ?? -1;
    startGames(seats, game);
  });
}

const usualSeats = (game: Game): Promise<Seat[]> =>
  Promise.all(descriptionOf(game).watched.map((name) => seatFor({ name })));

/** In another game, its usual agents take the places of the built-in ones. */
export function setGame(game: Game): Promise<void> {
  return change(async ({ seats, game: earlier }) => {
    if (descriptionOf(game) === descriptionOf(earlier)) return install(seats, game);
    const own = seats.filter(({ player }) => isOwn(player));
    await install([...own, ...(await usualSeats(game))].slice(0, MOST_SEATS), game);
  });
}

/** Puts `player` at `place`, or after the last, in a game that suits it. */
export function seatPlayer(place: number, player: Player): Promise<void> {
  return change(async ({ seats, game }) => {
    const seat = await seatFor(player);
    const all = seats.toSpliced(place, 1, seat).slice(0, MOST_SEATS);
    await install(all, gameFor(seat.description, game), seat);
  });
}

export function removeSeat(key: number): Promise<void> {
  return change(({ seats, game }) =>
    install(
      seats.filter((seat) => seat.key !== key),
      game,
    ),
  );
}

/** Seats brains that were opened, beside the visitor's other agents as far as there is room. */
export function seatOpened(players: Player[]): Promise<void> {
  return inTurn(async () => {
    if (players.length > MOST_SEATS)
      throw new Error(`Up to ${MOST_SEATS} brains can be watched at once.`);
    const opened = await Promise.all(players.map(seatFor));
    const staying = (cast.value?.seats ?? []).filter(
      ({ player }) => isOwn(player) && !players.some((other) => isSamePlayer(other, player)),
    );
    const seats = [...staying, ...opened].slice(-MOST_SEATS);
    await install(seats, suitedTo(opened, cast.value?.game ?? gameOfLink([], "0")), opened[0]);
  });
}

function suitedTo(seats: Seat[], usual: Game): Game {
  let game = usual;
  for (const { description } of seats) {
    // A network is made for one board, which only its own game can change to.
    const needsOwnGame = description.size && descriptionOf(game).name !== description.game;
    game = gameFor(description, needsOwnGame ? gameOfLink([], game.seed) : game);
  }
  return game;
}

/** Changes to the game that the agent at `key` was made for. */
export function suit(key: number): Promise<void> {
  return change(({ seats, game }) =>
    install(
      seats,
      suitedTo(
        seats.filter((seat) => seat.key === key),
        game,
      ),
    ),
  );
}

/** Gives the seat at `key` another version of its agent, which takes over in mid-game. */
function revise(key: number, revision: (seat: Seat) => Promise<Player> | Player): Promise<void> {
  return change(async ({ seats, game, about }) => {
    const earlier = seats.find((seat) => seat.key === key);
    if (!earlier) return;
    const revised = await withPlayer(earlier, await revision(earlier));
    const all = seats.map((seat) => (seat === earlier ? revised : seat));
    if (earlier.fault) return install(all, game);
    const { faults } = await shared.ask("check", { agents: [revised.player], game });
    if (faults[0]) throw new Error(faults[0]);
    batch(() => {
      cast.value = { seats: all, game, about };
      effort.value = USUAL_EFFORT;
    });
    await handOver(all);
  });
}

export function editWeights(key: number, edit: (weights: Weight[]) => Weight[]): Promise<void> {
  return revise(key, async ({ player, description }) => {
    const weights = edit(description.weights ?? []);
    return { name: player.name, weights: await shared.ask("reweigh", { agent: player, weights }) };
  });
}

export const resetWeights = (key: number): Promise<void> => revise(key, ({ original }) => original);

export async function follow({ pairs }: Route): Promise<void> {
  if (cast.value && (!pairs.length || isSameLink(pairs, address()))) return;
  const { players, rest } = playersOfLink(pairs);
  if (players.length > MOST_SEATS) throw new Error(`It names more than ${MOST_SEATS} agents.`);
  await inTurn(async () => {
    const named = await Promise.all(players.map(seatFor));
    const given = gameOfLink(rest, "0");
    // A link that names no game gets the one that its agents were made for.
    const namesGame = given.options.variant ?? given.options.size;
    const game = namesGame ? given : { ...suitedTo(named, given), number: given.number };
    await install(named.length ? named : await usualSeats(game), game);
  });
}

export function address(): Pairs {
  if (!cast.value) return [];
  const players = cast.value.seats.flatMap(({ player }) => linkOfPlayer(player));
  return [...linkOfGame(gameUnderWay(cast.value)), ...players];
}

/** As `address`, with the weights of whatever only this browser has. */
export function sharedAddress(now: Cast): Pairs {
  const players = now.seats.map(({ player, description }) => shareable(player, description));
  return [...linkOfGame(gameUnderWay(now)), ...players.flatMap(linkOfPlayer)];
}

const isShown = (): boolean => shownScreen.value === "watch";

// A run's brain follows the run as it trains.
whenChanged(
  () => [isShown(), run.value?.id, run.value?.summary.kept?.number],
  () => {
    for (const { key, player } of (isShown() && cast.value?.seats) || []) {
      const isOutdated =
        player.run === run.value?.id && player.generation !== run.value?.summary.kept?.number;
      if (isOutdated) attempt(revise(key, (seat) => seat.player));
    }
  },
);

// Scores rest while other screens are shown, which may need the cores.
whenChanged(
  () => [
    isShown(),
    effort.value,
    cast.value?.game,
    cast.value?.seats.map(({ key, player }) => [key, player]),
  ],
  () => {
    if (!cast.value) return;
    for (const { scorer, player, fault } of cast.value.seats) {
      if (isShown() && !fault) scorer.measure(player, cast.value.game, effort.value);
      else scorer.stop();
    }
  },
);
