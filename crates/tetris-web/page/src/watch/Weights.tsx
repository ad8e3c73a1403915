// An agent's weights, to drag, type, add to and take from.

import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Agent, Weight } from "../engine/requests.ts";
import { catalogue, shared } from "../engine/shared.ts";
import { useLatest } from "../hooks.ts";
import { attempt } from "../notices.ts";
import { Button } from "../parts/Button.tsx";
import { Fault } from "../parts/Fault.tsx";
import { Icon } from "../parts/Icon.tsx";
import { save, saveAnswer } from "../saving.ts";
import { WeightRow } from "./WeightRow.tsx";

/** The round number that is next above the largest weight. */
function reachOf(weights: Weight[]): number {
  const largest = 1.2 * Math.max(...weights.map(({ weight }) => Math.abs(weight))) || 1;
  const power = 10 ** Math.floor(Math.log10(largest));
  return power * ([1, 2, 4].find((digit) => digit * power >= largest) ?? 10);
}

interface Props {
  agent: Agent;
  onChange: (agent: Agent) => Promise<void>;
}

export function Weights({ agent, onChange }: Props): VNode | null {
  const [first] = useState(agent);
  const [weights, setWeights] = useState<Weight[] | null>(null);
  const [reach, setReach] = useState(1);
  const [typed, setTyped] = useState("");
  const [fault, setFault] = useState("");
  const latest = useLatest(onChange);
  const edits = useRef(0);
  const list = useLatest(async (agent: Agent): Promise<void> => {
    const { weights } = await shared.ask("describe", { agent });
    setWeights(weights);
    setReach(reachOf(weights ?? []));
  });
  // If it cannot be read, the boards say so.
  useEffect(() => attempt(list.current(first), () => undefined), [first, list]);
  if (!weights) return null;

  const apply = async (wanted: Weight[]): Promise<Agent> => {
    const edit = ++edits.current;
    setFault("");
    const next = {
      name: first.name,
      weights: await shared.ask("reweigh", { agent: first, weights: wanted }),
    };
    if (edit === edits.current) await latest.current(next);
    return next;
  };
  const change = (place: number, own: Weight): void => {
    const wanted = weights.with(place, own);
    // A slider must follow the hand at once, but a formula may be refused.
    if (own.formula === weights[place]?.formula) setWeights(wanted);
    attempt(
      apply(wanted).then(() => own.formula === weights[place]?.formula || setWeights(wanted)),
      setFault,
    );
  };
  const add = (event: Event): void => {
    event.preventDefault();
    const added = apply([...weights, { name: "", formula: typed, weight: -reach / 20 }]);
    attempt(
      added.then(list.current).then(() => setTyped("")),
      setFault,
    );
  };
  const reset = async (): Promise<void> => {
    setFault("");
    await latest.current(first);
    await list.current(first);
  };
  const saveToml = async (): Promise<void> =>
    save("weights.toml", (await shared.ask("describe", { agent })).toml ?? "");
  return (
    <section class="card">
      <header>
        <h2>Weights</h2>
        <span class="help">Drag one, and the play and the score follow.</span>
      </header>
      <div class="weights">
        {weights.map((own, place) => (
          <WeightRow
            key={own.name}
            own={own}
            reach={reach}
            onChange={(own) => change(place, own)}
            onFault={setFault}
            onRemove={() =>
              attempt(apply(weights.toSpliced(place, 1)).then(list.current), setFault)
            }
          />
        ))}
      </div>
      <form class="row" onSubmit={add}>
        <input
          type="text"
          class="formula"
          aria-label="A feature or a formula to add"
          placeholder="sum(abs(diff(heights)))"
          list="features"
          required
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          value={typed}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
        <datalist id="features">
          {catalogue.value.features.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </datalist>
        <button class="button">
          <Icon name="add" /> Add
        </button>
      </form>
      <Fault>{fault}</Fault>
      <p class="help">
        Add a feature by its name, or a formula over features and the lists <code>heights</code>,{" "}
        <code>holes</code> and <code>covers</code>, such as <code>max(max-height - 8, 0)^2</code>.
      </p>
      <div class="row">
        <Button icon="save" onClick={saveToml}>
          .toml
        </Button>
        <Button
          icon="save"
          onClick={() => saveAnswer("weights.brain", shared.call("saveBrain", { agent }))}
        >
          .brain
        </Button>
        <Button icon="undo" disabled={agent.weights === first.weights} onClick={reset}>
          Reset
        </Button>
      </div>
    </section>
  );
}
