// Generated from crates/tetris-web/src/protocol, which has the comments on the requests.
// To renew it, run `WRITE_TYPES=1 cargo test --package tetris-web`.

/**
 * A built-in agent, unless it has a file or weights.
 */
export type Agent = { name: string, file?: string,
/**
 * As TOML.
 */
weights?: string, };

export type AgentDescription = {
/**
 * The game that it was made for.
 */
game: string,
/**
 * The only board that it can play on, if it has one.
 */
size: string | null,
/**
 * Both are given if it is a list of weights, which a person can edit and a link can hold.
 */
toml: string | null, weights: Array<Weight> | null, };

export type Aim = { piece: string, cells: Array<[number, number]>, };

export type AnalysedStep = { frame: Frame, thoughts: Thoughts,
/**
 * The letters of the given pieces that have yet to leave the queue, beginning with the current one.
 */
queue: string, };

/**
 * The line that an agent plays from a position.
 */
export type Analysis = {
/**
 * One before each move, and one after the last.
 */
steps: Array<AnalysedStep>,
/**
 * The whole line, if a fumen can hold it.
 */
fumen: string | null, };

export type Assists = {
/**
 * An index into the catalogue's `speeds`.
 */
speed: number,
/**
 * An index into the catalogue's `paces`.
 */
pace: number, hints: boolean, autopilot: boolean, };

/**
 * A place that the piece could go to.
 */
export type Candidate = { aim: Aim,
/**
 * With a preview, that of the best line which begins with it. Nothing if all of them lose.
 */
score: number | null, isChosen: boolean, reasons: Reasons, };

export type Catalogue = {
/**
 * The first is the one that is played unless another is named.
 */
games: Array<GameDescription>, agents: Array<Offer>,
/**
 * The first is the one that a new visitor is shown.
 */
recipes: Array<Offer>, features: Array<string>,
/**
 * The cells of each piece, by its letter.
 */
shapes: { [key in string]: Array<[number, number]> }, kernel: string,
/**
 * The rows a second at which a person's piece can sink.
 */
speeds: Scale,
/**
 * The pieces a second at which a rival can play.
 */
paces: Scale, repeat: Repeat, };

/**
 * How many of the queues of some patterns have a perfect clear.
 */
export type Chance = { lines: number, queues: number, solved: number,
/**
 * The first of those that have none.
 */
failed: Array<string>, };

export type CheckedGame = {
/**
 * The game in a few words.
 */
about: string,
/**
 * For each agent that was named, why it cannot play, if it cannot.
 */
faults: Array<string | null>, };

export type Contents = { "kind": "brain" } | { "kind": "checkpoint" } | { "kind": "recipe" } | { "kind": "recording" } & Recording;

export type ContourState = { name: string,
/**
 * Its first column, and the one after its last.
 */
start: number, end: number, isCulled: boolean, holdsPiece: boolean, };

export type ControlDescription = {
/**
 * Browsers store a changed key under this name.
 */
name: string, title: string,
/**
 * Its usual place on the keyboard, as a `KeyboardEvent.code`.
 */
key: string,
/**
 * Whether it moves the piece by a cell, which is the left thumb's job on a touch screen.
 */
steers: boolean, };

export type Counter = { name: string, count: number, };

export type Curve = { name: string,
/**
 * One for each generation of the summary's history.
 */
values: Array<number | null>, };

export type End = "lost" | "capped";

export type Failure = { message: string,
/**
 * A file that the engine has not been given. With it, the request may succeed.
 */
missedFile: string | null,
/**
 * Whether the light engine has failed, and the whole one may do better.
 */
needsWholeEngine: boolean, };

export type Falling = { piece: string, cells: Array<[number, number]>, ghost: Array<[number, number]>, };

export type Figure = { unit: string,
/**
 * The mean, followed by its interval in brackets.
 */
text: string, hasUpperBound: boolean, };

export type Frame = { width: number, height: number,
/**
 * The rows above the board that pieces appear in.
 */
sky: number,
/**
 * From the floor up: a piece's letter, `#` or `.` for each cell.
 */
rows: Array<string>, falling: Falling | null,
/**
 * The move that follows.
 */
aim: Aim | null,
/**
 * The piece to be placed.
 */
current: string | null, queue: Array<string>, hasHold: boolean, hold: string | null,
/**
 * The rows of garbage that wait to rise.
 */
pending: number, counters: Array<Counter>, end: End | null,
/**
 * Why it was lost, if there is more than one way.
 */
cause: string | null, };

export type Game = {
/**
 * The option `variant` names the game.
 */
options: { [key in string]: string },
/**
 * As it is typed, since JavaScript's numbers stop at 53 bits.
 */
seed: string,
/**
 * Which game of that seed it is, from 0.
 */
number: number, };

export type GameDescription = { name: string, title: string, about: string, options: Array<Setting>,
/**
 * The options that differ from the usual ones when a person plays.
 */
optionsByHand: { [key in string]: string },
/**
 * The options that its replays do not state.
 */
replayOptions: Array<string>,
/**
 * The options that mean nothing when a position is analysed.
 */
unanalysedOptions: Array<string>, controls: Array<ControlDescription>,
/**
 * The agents that are watched unless others are named.
 */
watched: Array<string>,
/**
 * The agent that gives hints, and can take the controls.
 */
helper: string,
/**
 * Whom a person plays against, in a game with duels.
 */
rival: string | null,
/**
 * Other opponents, from the weakest up.
 */
ladder: Array<Rung>, hasHints: boolean,
/**
 * Whether it has its own gravity and auto-repeat, which a person cannot change.
 */
hasOwnClock: boolean,
/**
 * Whether it is played for its score.
 */
hasOwnScore: boolean, hasGravity: boolean, hasAdversary: boolean, hasCandidates: boolean, hasHold: boolean, hasPerfectClears: boolean, takesPositions: boolean, };

export type Generation = { number: number, best: number | null, mean: number | null, validation: number | null, };

export type KeyChange = {
/**
 * The name of one of the game's controls.
 */
control: string, isDown: boolean, };

export type KeyOutput = { key: string,
/**
 * Nothing for a key that leads nowhere.
 */
output: number | null, };

export type Line = {
/**
 * One before each move, and one after the last.
 */
steps: Array<LineStep>,
/**
 * The whole line, if a fumen can hold it.
 */
fumen: string | null, };

export type LineStep = { frame: Frame,
/**
 * What its move achieves. That is empty if it clears nothing.
 */
effect: string, };

export type Mistake = { player: string,
/**
 * From 0.
 */
game: number,
/**
 * Which of the player's moves in that game it is, from 1.
 */
number: number,
/**
 * The step of the recording that shows it.
 */
step: number, loss: number, grade: string, played: Line, better: Line, };

/**
 * What has happened in a person's game since the last moment, and how its settings stand.
 */
export type Moment = {
/**
 * In their order.
 */
keys: Array<KeyChange>, seconds: number, assists: Assists,
/**
 * How many of the next pieces in 100 an adversary chooses.
 */
adversary: number, repeat: Repeat, };

export type Offer = { name: string, about: string, };

export type Played = {
/**
 * The person's, and then the rival's.
 */
frames: Array<Frame>, isOver: boolean,
/**
 * The names of the controls that do anything under the game's options.
 */
controls: Array<string>,
/**
 * All the moves as text, in a game that has such a format.
 */
replay: string | null, };

export type Position = {
/**
 * From the floor up, with `.` for an empty cell. Rows that are left out are empty.
 */
rows: Array<string>,
/**
 * The letter of the piece in hold, or nothing.
 */
hold: string,
/**
 * The letters of the piece to be placed and of those that follow it.
 */
queue: string, };

export type RankedMove = { turns: number, x: number, score: number, };

export type Reasons = { "kind": "terms", plan: Array<string>, terms: Array<Term>, } | { "kind": "states", states: Array<ContourState>, } | { "kind": "keys", keys: Array<KeyOutput>, hidden: Array<Array<number>>, } | { "kind": "ranking", moves: Array<RankedMove>, } | { "kind": "doomed" } | { "kind": "chance" } | { "kind": "untold" };

/**
 * One step of a recording.
 */
export type RecordedStep = { frames: Array<Frame>, names: Array<string>,
/**
 * The game that it belongs to, from 0.
 */
game: number,
/**
 * The first step of the game that follows, or 0 after the last game.
 */
nextGame: number, };

export type Recording = { summary: string,
/**
 * The name of its game. A fumen belongs to none.
 */
game: string | null, steps: number, games: number,
/**
 * Why some of its games may not be shown as they were played.
 */
warnings: Array<string>,
/**
 * The options of its game that the file does not hold, with the values that were assumed.
 */
options: Array<Setting>, };

/**
 * Auto-repeat in milliseconds, of which 0 means at once. Browsers store it under these names.
 */
export type Repeat = {
/**
 * Before a held key repeats (DAS).
 */
delay: number,
/**
 * Between its repeats (ARR).
 */
interval: number,
/**
 * Between the rows of a soft drop.
 */
down: number, };

export type Reply = { "catalogue": Catalogue } | { "putFile": null } | { "check": CheckedGame } | { "describe": AgentDescription } | { "reweigh": string } | { "saveBrain": null } | { "score": Score } | { "playBatch": number } | { "watch": null } | { "seat": null } | { "step": Watched } | { "watchPicture": null } | { "play": null } | { "pass": Played } | { "playPicture": null } | { "newRun": Summary } | { "changeRun": Summary } | { "restartRun": Summary } | { "startRun": null } | { "train": Trained } | { "work": null } | { "open": Contents } | { "show": RecordedStep } | { "showFumen": string } | { "showPicture": null } | { "review": Review } | { "emptyBoard": Frame } | { "analyse": Analysis } | { "perfectClear": Line | null } | { "perfectClearChance": Chance } | { "readFumen": Frame } | { "writeFumen": string } | { "failure": Failure };

export type Request = { "catalogue": Record<symbol, never> } | { "putFile": { name: string, } } | { "check": { agents: Array<Agent>, game: Game, } } | { "describe": { agent: Agent, } } | { "reweigh": { agent: Agent, weights: Array<Weight>, } } | { "saveBrain": { agent: Agent, } } | { "score": { agent: Agent, game: Game, effort: number, } } | { "playBatch": { agent: Agent, game: Game, games: number, pieces: number, } } | { "watch": { id: number, agents: Array<Agent>, game: Game, } } | { "seat": { id: number, agents: Array<Agent>, } } | { "step": { id: number, steps: Steps, } } | { "watchPicture": { id: number, } } | { "play": { game: Game, rung: number | null, } } | { "pass": { moment: Moment, } } | { "playPicture": Record<symbol, never> } | { "newRun": { recipe: string, changes: Array<[string, string]>, } } | { "changeRun": { changes: Array<[string, string]>, } } | { "restartRun": Record<symbol, never> } | { "startRun": { workers: number, } } | { "train": Record<symbol, never> } | { "work": Record<symbol, never> } | { "open": { name: string, options: { [key in string]: string }, } } | { "show": { step: number, } } | { "showFumen": { step: number, } } | { "showPicture": { step: number, } } | { "review": { game: number | null, } } | { "emptyBoard": { game: Game, } } | { "analyse": { agent: Agent, game: Game, position: Position, } } | { "perfectClear": { game: Game, position: Position, } } | { "perfectClearChance": { game: Game, position: Position, patterns: string, } } | { "readFumen": { text: string, } } | { "writeFumen": { game: Game, position: Position, } };

export type Review = { agent: string,
/**
 * What a loss is measured in.
 */
unit: string, players: Array<ReviewedPlayer>,
/**
 * The worst first.
 */
mistakes: Array<Mistake>, };

export type ReviewedPlayer = { name: string, moves: number,
/**
 * The share of its moves that the agent would have made too.
 */
agreement: number, meanLoss: number, blunders: number, };

export type Rung = {
/**
 * From 1.
 */
number: number, agent: string, pps: number, rating: number, };

/**
 * The notches of a slider.
 */
export type Scale = { values: Array<number>,
/**
 * The index of the one to begin with.
 */
usual: number, };

export type Score = {
/**
 * By the game's own objective.
 */
main: Figure, pieces: Figure, method: string,
/**
 * What `tetris eval AGENT` needs to give the same figures.
 */
arguments: string, };

/**
 * A setting of a recipe or an option of a game.
 */
export type Setting = { path: string, name: string, value: string, help: string, range: string,
/**
 * All its values if it is a choice, and otherwise some examples.
 */
offered: Array<string>, isChoice: boolean, };

/**
 * How far watched games are to go on, and what is wanted of them.
 */
export type Steps = { startsNextGame: boolean, count: number,
/**
 * Whether a step is one key, for players that press keys.
 */
byKeys: boolean,
/**
 * Since the last step was shown.
 */
seconds: number,
/**
 * The agent whose thoughts are wanted.
 */
chosen: number | null, wantsCandidates: boolean, };

/**
 * All that the page shows of a run. It comes with two parts: the checkpoint and the kept brain.
 */
export type Summary = {
/**
 * Of its recipe.
 */
name: string, title: string,
/**
 * Its game in a few words.
 */
game: string, gameOptions: { [key in string]: string }, toml: string,
/**
 * What makes it of the built-in recipe with its name, if anything does.
 */
changes: Array<[string, string]> | null, settings: Array<Setting>,
/**
 * Why it cannot start.
 */
fault: string | null,
/**
 * Whether it breeds a population, rather than teaching one brain.
 */
evolves: boolean,
/**
 * After how many generations it ends.
 */
generations: number | null, fitnessUnit: string, validationUnit: string, testSeed: string,
/**
 * The generations that it has had.
 */
done: number, isFinished: boolean,
/**
 * Played in all of them.
 */
pieces: number,
/**
 * A long one is thinned out.
 */
history: Array<Generation>, weightsUnit: string, weights: Array<Curve>,
/**
 * The generation that the kept brain is from.
 */
kept: Generation | null, };

export type Term = { name: string, value: number, adds: number, };

/**
 * What an agent thinks of its next move.
 */
export type Thoughts = {
/**
 * Nothing once its game is over.
 */
reasons: Reasons | null,
/**
 * Best first.
 */
candidates: Array<Candidate>, };

export type Trained = { "kind": "jobs" } | { "kind": "generation", summary: Summary, advice: Array<string>, };

export type Watched = { frames: Array<Frame>,
/**
 * Of the game, from 0.
 */
number: number, isOver: boolean,
/**
 * Of the agent that was asked about.
 */
thoughts: Thoughts | null, };

export type Weight = {
/**
 * Empty for one that has just been typed.
 */
name: string, formula: string | null, weight: number, };
