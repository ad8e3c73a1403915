// What the engine is asked and answers. `crates/tetris-web/src/engine.rs` is the other side.

export type Bytes = Uint8Array<ArrayBuffer>;
/** `[x, y]`, from the bottom left. */
export type Cells = [number, number][];
export type Changes = [path: string, value: string][];

/** A built-in agent, unless it has a file, or weights as TOML. */
export interface Agent {
  name: string;
  file?: string;
  weights?: string;
}

export interface Game {
  options: Record<string, string>;
  seed: string;
  number?: number;
}

export interface Setting {
  path: string;
  name: string;
  value: string;
  help: string;
  range: string;
  offered: string[];
  isChoice: boolean;
  /** The choices that bring it. */
  needs: string[] | null;
}

export interface Catalogue {
  agents: { name: string; about: string }[];
  recipes: { name: string; about: string }[];
  options: Setting[];
  features: string[];
  shapes: Record<string, Cells>;
  kernel: string;
}

export interface Weight {
  name: string;
  formula: string | null;
  weight: number;
}

export interface Described {
  kind: string;
  game: string;
  size: string | null;
  toml: string | null;
  weights: Weight[] | null;
}

export interface Figure {
  unit: string;
  text: string;
  mean: number;
  low: number;
  high: number | null;
}

export interface Score {
  main: Figure;
  pieces: Figure;
  method: string;
  played: number;
  isFinal: boolean;
}

export interface Frame {
  width: number;
  height: number;
  sky: number;
  /** From the floor up: a piece's letter, `#` or `.` for each cell. */
  rows: string[];
  falling: { piece: string; cells: Cells; ghost: Cells } | null;
  aim: { piece: string; cells: Cells } | null;
  queue: string[];
  hasHold: boolean;
  hold: string | null;
  pending: number;
  counters: [string, number][];
  end: "lost" | "capped" | null;
  cause: string | null;
}

export interface Term {
  name: string;
  value: number;
  adds: number;
}

export interface State {
  name: string;
  columns: [number, number];
  isCulled: boolean;
  holdsPiece: boolean;
}

export type Reasons =
  | { kind: "terms"; plan: string[]; terms: Term[] }
  | { kind: "states"; states: State[] }
  | { kind: "keys"; keys: [string, number | null][]; hidden: number[][] }
  | { kind: "ranking"; moves: { turns: number; x: number; score: number }[] }
  | { kind: "doomed" | "chance" | "untold" };

export interface Alternative {
  cells: Cells;
  score: number | null;
  isChosen: boolean;
  reasons: Reasons;
}

export interface Steps {
  startsNextGame?: boolean;
  count?: number;
  byKeys?: boolean;
  seconds?: number;
  chosen?: number;
  wantsAlternatives?: boolean;
}

export interface Stepped {
  frames: Frame[];
  about: string;
  number: number;
  isOver: boolean;
  reasons: Reasons | null;
  alternatives: Alternative[];
}

export type Control =
  "Left" | "Right" | "SoftDrop" | "HardDrop" | "Turn" | "TurnBack" | "Hold" | "Undo";

export interface Sliders {
  rowsASecond: number;
  pace: number;
  adversary: number;
  hints: boolean;
  autopilot: boolean;
}

export interface Passed {
  frames: Frame[];
  isOver: boolean;
  replay: string | null;
}

export interface Generation {
  number: number;
  best: number | null;
  mean: number | null;
  validation: number | null;
}

/** It comes with two parts: the checkpoint and the kept brain. */
export interface Summary {
  name: string;
  title: string;
  game: string;
  toml: string;
  /** What makes it of the built-in recipe with its name, if anything does. */
  changes: Changes | null;
  settings: Setting[];
  /** Why it cannot start. */
  fault: string | null;
  evolves: boolean;
  generations: number | null;
  fitnessUnit: string;
  validationUnit: string;
  testSeed: string;
  done: number;
  isFinished: boolean;
  pieces: number;
  history: Generation[];
  weightsUnit: string;
  weights: { name: string; values: (number | null)[] }[];
  kept: Generation | null;
}

export interface Recording {
  kind: "recording";
  isReplay: boolean;
  summary: string;
  steps: number;
  games: number;
}

export interface Shown {
  frames: Frame[];
  names: string[];
  game: number;
  /** The first step of that game, and of the next. */
  span: [number, number];
}

type Nothing = Record<string, never>;

/** Each request's fields, and its value. */
export interface Requests {
  catalogue: [Nothing, Catalogue];
  putFile: [{ name: string }, null];
  describe: [{ agent: Agent }, Described];
  reweigh: [{ agent: Agent; weights: Weight[] }, string];
  saveBrain: [{ agent: Agent }, null];
  score: [{ agent: Agent; game: Game; effort: number }, Score];

  watch: [{ id: number; agents: Agent[]; game: Game }, null];
  seat: [{ id: number; agents: Agent[] }, null];
  step: [{ id: number; steps: Steps }, Stepped];
  watchPicture: [{ id: number }, null];

  play: [{ helper: Agent; rival?: Agent; game: Game }, null];
  pass: [{ moment: Sliders & { controls: Control[]; seconds: number } }, Passed];
  playPicture: [Nothing, null];

  newRun: [{ recipe: string; changes: Changes }, Summary];
  changeRun: [{ changes: Changes }, Summary];
  loadRun: [Nothing, Summary];
  startRun: [{ workers: number }, null];
  /** Null if its parts are jobs. Otherwise the leaders follow the summary's parts. */
  train: [Nothing, { run: Summary; advice: string[] } | null];
  work: [Nothing, null];

  open: [{ name: string; enemy: string }, Recording | { kind: "brain" | "checkpoint" | "recipe" }];
  show: [{ step: number }, Shown];
  showFumen: [{ step: number }, string];
  showPicture: [{ step: number }, null];
}

/** `missed` names a file that the engine has not been given. */
export type Reply<T> = { value: T; parts: Bytes[] } | { error: string; missed: string | null };
