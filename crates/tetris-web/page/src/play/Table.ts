// A person's game. The engine has its rules, its clock and its auto-repeat; this brings it the keys
// and the time.

import { batch, computed, type Signal, signal } from "@preact/signals";
import { Engine } from "../engine/Engine.ts";
import type {
  Assists,
  ControlDescription,
  Game,
  GameDescription,
  KeyChange,
  Played,
  Rung,
} from "../engine/protocol.ts";
import { catalogue } from "../engine/shared.ts";
import { descriptionOf } from "../games.ts";
import { attempt } from "../notices.ts";
import { saveAnswer } from "../saving.ts";
import { everyFrame, inTurns } from "../work.ts";
import { adversaryOf, withAdversary } from "./adversary.ts";
import { repeat } from "./keys.ts";

export type Phase = "ready" | "running" | "paused" | "over";

export class Table {
  readonly description: GameDescription;
  readonly game: Signal<Game>;
  /** The opponent, if it is one of the ladder's and not the usual rival. */
  readonly rung = signal<Rung | null>(null);
  readonly rival = computed(() => this.rung.value?.agent ?? this.description.rival);
  readonly played = signal<Played | null>(null);
  readonly assists = signal<Assists>({
    speed: catalogue.speeds.usual,
    pace: catalogue.paces.usual,
    hints: false,
    autopilot: false,
  });
  /** Whether the adversary was changed after the start, so that no link can repeat the game. */
  readonly isRedealt = signal(false);
  /** Of the game before this one. */
  readonly lastReplay = signal("");
  readonly phase = computed((): Phase => (this.played.value?.isOver ? "over" : this.#wanted.value));

  /** Those of the game's controls that do anything under its options. */
  readonly controls = computed((): ControlDescription[] => {
    const names = this.#controlNames.value.split(" ");
    return this.description.controls.filter(({ name }) => names.includes(name));
  });

  /** One string, so that a frame with the same controls redraws none of them. */
  #controlNames = computed(() => this.played.value?.controls.join(" ") ?? "");
  #wanted = signal<Exclude<Phase, "over">>("ready");
  #engine = new Engine();
  /** No moment of one game may reach the next. */
  #inTurn = inTurns();
  #held = new Set<string>();
  #unsent: KeyChange[] = [];

  constructor(game: Game) {
    this.description = descriptionOf(game);
    this.game = signal(game);
    everyFrame(
      () => this.phase.value === "running",
      (seconds) => this.#inTurn(() => this.#pass(seconds)),
    );
  }

  /** Sets `game` up in place of the present one, unless the engine refuses it. */
  setUp(game: Game, rung = this.rung.value): Promise<void> {
    return this.#inTurn(() => this.#setUp(game, "ready", rung));
  }

  /** Starts the next game of its seed. */
  restart(): Promise<void> {
    return this.#inTurn(() => {
      const game = this.game.value;
      return this.#setUp({ ...game, number: game.number + 1 }, "running");
    });
  }

  resume(): void {
    this.#wanted.value = "running";
  }

  pause(): void {
    if (this.phase.value !== "running") return;
    this.#wanted.value = "paused";
    for (const control of this.#held) this.release(control);
    this.#refresh();
  }

  /** Once the game is over, the engine takes only what can bring it back, such as undo. */
  press(control: string): void {
    const phase = this.phase.value;
    if (phase === "ready" || phase === "paused") return;
    this.#held.add(control);
    this.#unsent.push({ control, isDown: true });
    if (phase === "over") this.#refresh();
  }

  release(control: string): void {
    if (this.#held.delete(control)) this.#unsent.push({ control, isDown: false });
  }

  assist(changes: Partial<Assists>): void {
    this.assists.value = { ...this.assists.value, ...changes };
    this.#refresh();
  }

  /** Before the start, the adversary deals from the first piece on, as it will for a link. */
  setAdversary(percent: number): void {
    const game = withAdversary(this.game.value, percent);
    const phase = this.phase.value;
    this.game.value = game;
    if (phase !== "ready") this.isRedealt.value = true;
    else attempt(this.#inTurn(() => this.#setUp(this.game.value)));
  }

  savePicture(): Promise<void> {
    return saveAnswer("game.gif", this.#engine.call("playPicture", {}));
  }

  async #setUp(game: Game, phase?: "ready" | "running", rung = this.rung.value): Promise<void> {
    const before = this.game.value;
    await this.#engine.ask("play", { game, rung: rung?.number ?? null });
    this.#held.clear();
    this.#unsent = [];
    const played = await this.#ask(0, game);
    batch(() => {
      this.lastReplay.value = this.played.value?.replay || this.lastReplay.value;
      // If the adversary's slider has moved on meanwhile, its own setting up follows this one.
      if (this.game.value === before) this.game.value = game;
      this.rung.value = rung;
      this.played.value = played;
      this.isRedealt.value = false;
      if (phase) this.#wanted.value = phase;
    });
  }

  #refresh(): void {
    attempt(this.#inTurn(() => this.#pass(0)));
  }

  async #pass(seconds: number): Promise<void> {
    this.played.value = await this.#ask(seconds, this.game.value);
  }

  #ask(seconds: number, game: Game): Promise<Played> {
    const moment = {
      keys: this.#unsent.splice(0),
      seconds,
      assists: this.assists.value,
      adversary: adversaryOf(game),
      repeat: repeat.value,
    };
    return this.#engine.ask("pass", { moment });
  }
}
