// The other runs that this browser keeps.

import type { VNode } from "preact";
import { counted } from "../figures.ts";
import { Button } from "../parts/Button.tsx";
import { openStoredRun } from "./runs.ts";
import { DRAFT } from "./state.ts";
import { removeRun, stored } from "./storage.ts";

const dates = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

export function StoredRuns({ shown }: { shown: string }): VNode | null {
  const others = stored.value.filter(([id]) => id !== shown && id !== DRAFT);
  if (!others.length) return null;
  return (
    <section class="card">
      <h2>Your runs</h2>
      <ul class="runs">
        {others.map(([id, { title, game, done, savedAt }]) => (
          <li key={id}>
            <p>
              <b>{title}</b>, {counted(done, "generation")}
              <span class="help">
                {game}; {dates.format(savedAt)}
              </span>
            </p>
            <Button onClick={() => openStoredRun(id)}>Open</Button>
            <Button
              icon="close"
              label={`Delete ${title}`}
              isPlain
              onClick={() => confirm(`Delete this run of ${title} for good?`) && removeRun(id)}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}
