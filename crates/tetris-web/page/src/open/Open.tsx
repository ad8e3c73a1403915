// Files and text from elsewhere.

import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Pairs } from "../link.ts";
import { BadLink } from "../parts/BadLink.tsx";
import { Fault } from "../parts/Fault.tsx";
import { Icon } from "../parts/Icon.tsx";
import { fault, isOpening, opened, openFiles, openText } from "./opening.ts";
import { Viewer } from "./Viewer.tsx";

const KINDS = [
  ["A brain or weights", ".brain, .toml or MDPTetris's .dat, to watch and score"],
  ["A recipe or a checkpoint", "to start a run, or go on with one"],
  ["A trace", "from tetris eval or tetris versus, to step through"],
  ["A fumen or a HATETRIS replay", "as a file, as text or as its address"],
];

export function Open({ pairs }: { pairs: Pairs }): VNode {
  const [typed, setTyped] = useState("");
  const { text, enemy, ...stray } = Object.fromEntries(pairs);
  useEffect(() => {
    if (text !== undefined) openText(text, enemy);
  }, [text, enemy]);
  const shown = opened.value;
  const key = useMemo(() => shown && Math.random(), [shown]);
  const [strayKey] = Object.keys(stray);
  if (strayKey !== undefined)
    return <BadLink screen="open" cause={`${strayKey} is unknown; use text or enemy`} />;
  const choose = (input: HTMLInputElement): void => {
    openFiles([...(input.files ?? [])]);
    input.value = "";
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    openText(typed);
  };
  return (
    <div class={shown ? "columns" : "narrow"}>
      {shown && <Viewer key={key} opened={shown} />}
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
            value={typed}
            onInput={({ currentTarget }) => setTyped(currentTarget.value)}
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
