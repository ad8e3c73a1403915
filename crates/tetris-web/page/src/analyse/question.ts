// The owner of the Analyse screen: the position, the game and the agent, with their history.

import { batch, signal } from "@preact/signals";
import {
  gameFor,
  linkOfPlayer,
  located,
  type Player,
  playersOfLink,
  shareable,
  shelve,
  titleOf,
} from "../agents.ts";
import type {
  AgentDescription,
  Frame,
  Game,
  GameDescription,
  Position,
} from "../engine/protocol.ts";
import { catalogue, shared } from "../engine/shared.ts";
import {
  descriptionOf,
  gameNamed,
  gameOfLink,
  hasOption,
  linkOfGame,
  withOption,
} from "../games.ts";
import { isSameLink, type Pairs, refuseRepeats, type Route } from "../link.ts";
import { tell } from "../notices.ts";
import { inTurns } from "../work.ts";
import {
  cropped,
  fits,
  linkOfPosition,
  LONGEST_QUEUE,
  positionOf,
  readPieces,
  rowsOfLink,
} from "./position.ts";

export interface Question {
  position: Position;
  game: Game;
  /** The game's board without any block. */
  emptyBoard: Frame;
  player: Player;
  description: AgentDescription;
}

const FIRST_POSITION: Position = { rows: [], queue: "TSZLJ", hold: "" };
const MOST_UNDONE = 200;
/** The options that say where a counter begins, in the games that have them. */
const STARTS_OF_COUNTERS: Record<string, string> = { level: "level", lines: "start-lines" };

export const question = signal<Question | null>(null);
/** Oldest first. */
export const earlier = signal<Question[]>([]);
/** Those that were undone, with the next to come back last. */
export const later = signal<Question[]>([]);

const inTurn = inTurns();

export const gamesWithPositions = (): GameDescription[] =>
  catalogue.games.filter(({ takesPositions }) => takesPositions);

function linkOf({ game, position }: Question, player: Player): Pairs {
  return [...linkOfGame(game), ...linkOfPosition(position), ...linkOfPlayer(player)];
}

export const address = (): Pairs =>
  question.value ? linkOf(question.value, question.value.player) : [];

/** As `address`, with the weights of an agent that only this browser has. */
export const sharedAddress = (asked: Question): Pairs =>
  linkOf(asked, shareable(asked.player, asked.description));

/** Makes `next` the question, as one step of the history. */
function put(next: Question): void {
  const last = question.value;
  if (last && isSameLink(linkOf(last, last.player), linkOf(next, next.player))) return;
  batch(() => {
    if (last) earlier.value = [...earlier.value, last].slice(-MOST_UNDONE);
    later.value = [];
    question.value = next;
  });
}

export function undo(): void {
  const [last, previous] = [question.value, earlier.value.at(-1)];
  if (!last || !previous) return;
  batch(() => {
    earlier.value = earlier.value.slice(0, -1);
    later.value = [...later.value, last];
    question.value = previous;
  });
}

export function redo(): void {
  const [last, next] = [question.value, later.value.at(-1)];
  if (!last || !next) return;
  batch(() => {
    earlier.value = [...earlier.value, last];
    later.value = later.value.slice(0, -1);
    question.value = next;
  });
}

/** A stroke of many cells is one step of the history, so each after its first `goesOn`. */
export function setPosition(position: Position, goesOn = false): void {
  if (!question.value) return;
  if (goesOn) question.value = { ...question.value, position };
  else put({ ...question.value, position });
}

/** Fails if the engine refuses the game or the agent. The position is left as it is given. */
async function questionOf(position: Position, given: Game, wanted: Player): Promise<Question> {
  const { title, takesPositions, hasHold, unanalysedOptions } = descriptionOf(given);
  const options = Object.entries(given.options).filter(
    ([name]) => !unanalysedOptions.includes(name),
  );
  // A position is no particular game of its seed.
  const game = { options: Object.fromEntries(options), seed: given.seed, number: 0 };
  if (!takesPositions) throw new Error(`${title} cannot start from a position.`);
  const player = await located(wanted);
  const description = await shared.ask("describe", { agent: player });
  const emptyBoard = await shared.ask("emptyBoard", { game });
  shelve(player);
  return {
    position: hasHold ? position : { ...position, hold: "" },
    game,
    emptyBoard,
    player,
    description,
  };
}

/** Blocks that lie outside the game's board are dropped, and the visitor is told. */
function putCropped(next: Question): void {
  if (!fits(next.position, next.emptyBoard))
    tell("Some blocks do not fit this board, and were left out.");
  put({ ...next, position: cropped(next.position, next.emptyBoard) });
}

function change(work: (asked: Question) => Promise<Question>): Promise<void> {
  return inTurn(async () => {
    if (question.value) putCropped(await work(question.value));
  });
}

const helperOf = (game: Game): Player => ({ name: descriptionOf(game).helper });

/** Another game brings its own helper. */
export function setGame(game: Game): Promise<void> {
  return change(({ position, player, game: last }) => {
    const isSameGame = descriptionOf(game) === descriptionOf(last);
    return questionOf(position, game, isSameGame ? player : helperOf(game));
  });
}

/** An agent that needs another game or board brings it. */
export function setPlayer(wanted: Player): Promise<void> {
  return change(async ({ position, game }) => {
    const { description } = await questionOf(position, game, wanted);
    return questionOf(position, gameFor(description, game), wanted);
  });
}

/** The game that suits a board from elsewhere best, among those that start from positions. */
function gameOfFrame(frame: Frame, preferred?: Game): Game {
  if (preferred && descriptionOf(preferred).takesPositions) return preferred;
  const games = gamesWithPositions();
  const found = games.find(({ hasHold }) => hasHold === frame.hasHold) ?? games[0];
  const game = gameNamed(found?.name ?? "", "0");
  return hasOption(game, "size")
    ? withOption(game, "size", `${frame.width}x${frame.height}`)
    : game;
}

/** The same game, at the level and the lines that `frame` has reached. */
function goingOnFrom(frame: Frame, game: Game): Game {
  const options = frame.counters
    .map(({ name, count }) => ({ option: STARTS_OF_COUNTERS[name] ?? "", count }))
    .filter(({ option }) => hasOption(game, option));
  return options.reduce((sofar, { option, count }) => withOption(sofar, option, `${count}`), game);
}

/** Takes the position that another screen shows, with its game and agent if they are known. */
export function takeFrame(frame: Frame, from?: Game, player?: Player): Promise<void> {
  return inTurn(async () => {
    const game = gameOfFrame(frame, from);
    const position = positionOf(frame, question.value?.position ?? FIRST_POSITION);
    const agent = (game === from && player) || helperOf(game);
    putCropped(await questionOf(position, goingOnFrom(frame, game), agent));
  });
}

function canPlay(agent: AgentDescription, game: Game, { width, height }: Frame): boolean {
  const hasItsSize = !agent.size || agent.size === `${width}x${height}`;
  return hasItsSize && descriptionOf(gameFor(agent, game)) === descriptionOf(game);
}

/** Takes its first page. The game changes only if it has no room for the board or the hold. */
export function takeFumen(text: string): Promise<void> {
  return change(async (asked) => {
    const frame = await shared.ask("readFumen", { text });
    const position = positionOf(frame, asked.position);
    const hasRoom =
      frame.width === asked.emptyBoard.width &&
      fits(position, asked.emptyBoard) &&
      (!position.hold || descriptionOf(asked.game).hasHold);
    if (hasRoom) return { ...asked, position };
    const game = gameOfFrame(frame);
    if (canPlay(asked.description, game, frame)) return questionOf(position, game, asked.player);
    const helper = helperOf(game);
    tell(`${titleOf(asked.player)} cannot play this position, so ${helper.name} takes its place.`);
    return questionOf(position, game, helper);
  });
}

async function questionOfLink(pairs: Pairs): Promise<Question> {
  const { players, rest } = playersOfLink(pairs);
  if (players.length > 1) throw new Error("It names more than one agent.");
  refuseRepeats(rest);
  const { board, fumen, queue, hold, ...ofGame } = Object.fromEntries(rest);
  if (board !== undefined && fumen !== undefined)
    throw new Error("It has both a board and a fumen.");
  const frame = fumen === undefined ? undefined : await shared.ask("readFumen", { text: fumen });
  const drawn = frame
    ? positionOf(frame, FIRST_POSITION)
    : { ...FIRST_POSITION, rows: rowsOfLink(board ?? "") };
  const position = {
    rows: drawn.rows,
    queue: readPieces(queue ?? drawn.queue, LONGEST_QUEUE),
    hold: readPieces(hold ?? drawn.hold, 1),
  };
  if (!position.queue) throw new Error("queue needs at least the piece to be placed");
  // A link that names no game gets one that has its hold, or the one that its agent was made for.
  const suited = gamesWithPositions().find(({ hasHold }) => hasHold || !position.hold);
  const named = gameOfLink(Object.entries(ofGame), "0");
  let game: Game = { ...named, options: { variant: suited?.name ?? "", ...named.options } };
  if (players[0] && !named.options.variant && !named.options.size) {
    game = gameFor((await questionOf(position, game, players[0])).description, game);
  }
  const asked = await questionOf(position, game, players[0] ?? helperOf(game));
  const { width, height } = asked.emptyBoard;
  if (!fits(position, asked.emptyBoard))
    throw new Error(`Its board does not fit ${width}x${height}.`);
  if (position.hold !== asked.position.hold)
    throw new Error(`${descriptionOf(game).title} has no hold.`);
  return asked;
}

export async function follow({ pairs }: Route): Promise<void> {
  if (question.value && (!pairs.length || isSameLink(pairs, address()))) return;
  await inTurn(async () => put(await questionOfLink(pairs)));
}
