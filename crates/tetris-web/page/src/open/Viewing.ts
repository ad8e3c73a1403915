// A recording that is open. It has an engine and files of its own, so that nothing which is opened
// later, or refused, can change it.

import { signal } from "@preact/signals";
import type { Engine } from "../engine/Engine.ts";
import type { Files } from "../engine/files.ts";
import type { RecordedStep, Recording, Review } from "../engine/protocol.ts";
import { Inquiry } from "../Inquiry.ts";
import { type Pairs, shownScreen } from "../link.ts";
import { attempt } from "../notices.ts";
import { saveAnswer } from "../saving.ts";
import { everyFrame } from "../work.ts";

const STEPS_A_SECOND = 6;

/** Where a recording has come from. */
export interface Source {
  name: string;
  files: Files;
  /** Those of its game's options that the visitor has given. */
  options: Record<string, string>;
}

export class Viewing {
  readonly step = signal(0);
  readonly shown = signal<RecordedStep | null>(null);
  readonly isPlaying = signal(false);
  readonly lastStep: number;
  readonly reviewing: Inquiry<Review>;

  #engine: Engine;
  #isAsking = false;
  #due = 0;
  #stopPlaying: () => void;

  /** `engine` has opened the recording. */
  constructor(
    readonly source: Source,
    readonly recording: Recording,
    engine: Engine,
  ) {
    this.#engine = engine;
    this.lastStep = recording.steps - 1;
    this.reviewing = new Inquiry(new Map(source.files));
    this.#stopPlaying = everyFrame(
      () => this.isPlaying.value && shownScreen.value === "open",
      (seconds) => this.#pass(seconds),
    );
    this.goTo(0);
  }

  goTo(step: number): void {
    this.step.value = Math.min(Math.max(step, 0), this.lastStep);
    if (!this.#isAsking) attempt(this.#catchUp());
  }

  toggle(): void {
    if (this.step.value === this.lastStep) this.goTo(0);
    this.isPlaying.value = !this.isPlaying.value;
  }

  /** Of one game, or of all. Another engine does it, so that the recording can be watched meanwhile. */
  review(game: number | null): void {
    const { name, options } = this.source;
    this.reviewing.start(async (engine) => {
      await engine.ask("open", { name, options });
      return engine.ask("review", { game });
    });
  }

  fumen(): Promise<string> {
    return this.#engine.ask("showFumen", { step: this.step.value });
  }

  savePicture(): Promise<void> {
    return saveAnswer("game.gif", this.#engine.call("showPicture", { step: this.step.value }));
  }

  /** The pairs of a link that opens it, if it is text of no more than `longest` bytes. */
  link(longest: number): Pairs | undefined {
    const { name, files, options } = this.source;
    const bytes = files.get(name);
    if (!bytes || bytes.length > longest) return undefined;
    try {
      const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
      return [["text", text.trim()], ...Object.entries(options)];
    } catch {
      return undefined;
    }
  }

  uses(engine: Engine): boolean {
    return engine === this.#engine;
  }

  close(): void {
    this.#stopPlaying();
    this.reviewing.clear();
    this.#engine.stop();
  }

  /** Going back may take a while, so a dragged slider is followed only to where it is by then. */
  async #catchUp(): Promise<void> {
    this.#isAsking = true;
    try {
      for (let asked = -1; asked !== this.step.value;) {
        asked = this.step.value;
        this.shown.value = await this.#engine.ask("show", { step: asked });
      }
    } finally {
      this.#isAsking = false;
    }
  }

  #pass(seconds: number): void {
    this.#due += seconds * STEPS_A_SECOND;
    if (this.#due >= 1) this.goTo(this.step.value + 1);
    this.#due %= 1;
    this.isPlaying.value = this.step.value < this.lastStep;
  }
}
