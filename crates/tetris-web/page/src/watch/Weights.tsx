// An agent's weights, to drag, type, add to and take from.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { isSamePlayer } from "../agents.ts";
import type { Weight } from "../engine/protocol.ts";
import { catalogue, shared } from "../engine/shared.ts";
import { attempt } from "../notices.ts";
import { Button } from "../parts/Button.tsx";
import { Fault } from "../parts/Fault.tsx";
import { Icon } from "../parts/Icon.tsx";
import { save, saveAnswer } from "../saving.ts";
import { editWeights, resetWeights } from "./cast.ts";
import type { Seat } from "./seats.ts";
import { WeightRow } from "./WeightRow.tsx";

function NewWeight({ seat }: { seat: Seat }): VNode {
  const [typed, setTyped] = useState("");
  const [refusal, setRefusal] = useState("");
  const type = (text: string): void => {
    setTyped(text);
    setRefusal("");
  };
  const add = (event: Event): void => {
    event.preventDefault();
    // Most features count something bad, so a new one starts as a small penalty.
    const added = { name: "", formula: typed, weight: -seat.reach / 20 };
    const edited = editWeights(seat.key, (weights) => [...weights, added]);
    attempt(
      edited.then(() => type("")),
      setRefusal,
    );
  };
  return (
    <>
      <form class="row" onSubmit={add}>
        <input
          type="text"
          class="formula"
          aria-label="A feature or a formula to add"
          aria-invalid={Boolean(refusal)}
          placeholder="sum(abs(diff(heights)))"
          list="features"
          required
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          value={typed}
          onInput={({ currentTarget }) => type(currentTarget.value)}
        />
        <datalist id="features">
          {catalogue.features.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </datalist>
        <button class="button">
          <Icon name="add" /> Add
        </button>
      </form>
      <Fault>{refusal}</Fault>
    </>
  );
}

export function Weights({ seat }: { seat: Seat }): VNode | null {
  const { key, player, original, description, reach } = seat;
  if (!description.weights) return null;
  const change = (name: string, changes: Partial<Weight>): Promise<void> =>
    editWeights(key, (all) => all.map((own) => (own.name === name ? { ...own, ...changes } : own)));
  const remove = (name: string): Promise<void> =>
    editWeights(key, (all) => all.filter((own) => own.name !== name));
  return (
    <section class="card">
      <header>
        <h2>Weights</h2>
        <span class="help">Drag one, and the play and the score follow.</span>
      </header>
      <div class="weights">
        {description.weights.map((own) => (
          <WeightRow
            key={own.name}
            own={own}
            reach={reach}
            onChange={(changes) => change(own.name, changes)}
            onRemove={() => remove(own.name)}
          />
        ))}
      </div>
      <NewWeight seat={seat} />
      <p class="help">
        Add a feature by its name, or a formula over features and the lists <code>heights</code>,{" "}
        <code>holes</code> and <code>covers</code>, such as <code>max(max-height - 8, 0)^2</code>.
      </p>
      <div class="row">
        <Button icon="save" onClick={() => save("weights.toml", description.toml ?? "")}>
          .toml
        </Button>
        <Button
          icon="save"
          onClick={() => saveAnswer("weights.brain", shared.call("saveBrain", { agent: player }))}
        >
          .brain
        </Button>
        <Button
          icon="undo"
          disabled={isSamePlayer(player, original)}
          onClick={() => resetWeights(key)}
        >
          Reset
        </Button>
      </div>
    </section>
  );
}
