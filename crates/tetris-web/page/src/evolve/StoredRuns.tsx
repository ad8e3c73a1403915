// The runs that this browser keeps.

import type { VNode } from "preact";
import { counted, rounded } from "../figures.ts";
import { Button } from "../parts/Button.tsx";
import { Field } from "../parts/Field.tsx";
import { deleteRun, openStoredRun } from "./runs.ts";
import { isPersistent, renameRun, stored, type StoredRun } from "./storage.ts";

const dates = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

function Entry({ run, isShown }: { run: StoredRun; isShown: boolean }): VNode {
  const { id, title, game, done, savedAt, changes = [], score } = run;
  const name = run.name || title;
  // The other lines have the generations and the options of the game already.
  const settings = changes.filter(([path]) => path !== "generations" && !path.startsWith("game."));
  const facts = [
    counted(done, "generation") + (score ? `, ${rounded(score.value)} ${score.unit}` : ""),
    [title, ...settings.map(([path, value]) => `${path} ${value}`)].join(", "),
    `${game}; ${dates.format(savedAt)}`,
  ];
  const remove = (): unknown => confirm(`Delete the run “${name}” for good?`) && deleteRun(id);
  return (
    <li aria-current={isShown}>
      <Field
        aria-label="Name of the run"
        value={name}
        onCommit={(text) => renameRun(id, text.trim())}
      />
      <Button disabled={isShown} onClick={() => openStoredRun(id)}>
        {isShown ? "Shown" : "Open"}
      </Button>
      <Button icon="close" label={`Delete ${name}`} isPlain onClick={remove} />
      {facts.map((fact, place) => (
        <p key={place} class="help">
          {fact}
        </p>
      ))}
    </li>
  );
}

export function StoredRuns({ shown }: { shown: string }): VNode | null {
  // Ids begin with the time of a run's start, so the order holds still while one trains.
  const runs = stored.value
    .filter(({ done }) => done > 0)
    .sort((one, other) => other.id.localeCompare(one.id));
  if (!runs.length) return null;
  return (
    <section class="card" aria-label="Your runs">
      <h2>Your runs</h2>
      <ul class="runs">
        {runs.map((run) => (
          <Entry key={run.id} run={run} isShown={run.id === shown} />
        ))}
      </ul>
      <p class="help">
        {isPersistent.value
          ? "This browser keeps them until you clear its data."
          : "This browser may delete them when it needs room, or after a week without a visit."}{" "}
        Save the checkpoint of any run that matters.
      </p>
    </section>
  );
}
