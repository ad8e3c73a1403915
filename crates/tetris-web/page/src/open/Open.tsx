// Files and text from elsewhere.

import type { VNode } from "preact";
import { Fault } from "../parts/Fault.tsx";
import { Icon } from "../parts/Icon.tsx";
import { fault, isOpening, openFiles, openPasted, pasted, viewing } from "./opening.ts";
import { ReviewCard } from "./ReviewCard.tsx";
import { Viewer } from "./Viewer.tsx";

const KINDS = [
  ["A brain or weights", ".brain, .toml or MDPTetris's .dat, to watch and score"],
  ["A recipe or a checkpoint", "to start a run, or go on with one"],
  ["A trace", "from tetris eval or tetris versus, to step through and review"],
  ["A game from TETR.IO", ".ttrm or .ttr, to step through and review"],
  ["A fumen or a replay", "as a file, as text or as its address"],
];

export function Open(): VNode {
  const shown = viewing.value;
  const choose = (input: HTMLInputElement): void => {
    openFiles([...(input.files ?? [])]);
    input.value = "";
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    openPasted();
  };
  return (
    <div class={shown ? "columns" : "narrow"}>
      {shown && (
        <div class="stack">
          <Viewer viewing={shown} />
          <ReviewCard viewing={shown} />
        </div>
      )}
      <section class="card">
        <header>
          <h1>Open</h1>
          <span class="help">
            The same files as on the command line. They never leave this device.
          </span>
        </header>
        <label class="drop" aria-busy={isOpening.value}>
          <Icon name="open" />
          <b>Choose a file</b> or drop it anywhere
          <input
            class="unseen"
            type="file"
            multiple
            onChange={({ currentTarget }) => choose(currentTarget)}
          />
        </label>
        <Fault>{fault.value}</Fault>
        <form class="paste" onSubmit={submit}>
          <textarea
            rows={3}
            required
            spellcheck={false}
            aria-label="Text to open"
            placeholder="Or paste a fumen, a replay or weights"
            value={pasted.value}
            onInput={({ currentTarget }) => (pasted.value = currentTarget.value)}
          />
          <button class="button">Open text</button>
        </form>
        <dl class="kinds">
          {KINDS.map(([kind, what]) => (
            <div key={kind}>
              <dt>{kind}</dt>
              <dd>{what}</dd>
            </div>
          ))}
        </dl>
      </section>
    </div>
  );
}
