// The first screen: one press starts a run.

import type { VNode } from "preact";
import type { Summary } from "../engine/protocol.ts";
import { brief, counted, grouped, rounded } from "../figures.ts";
import { Button } from "../parts/Button.tsx";
import { Fault } from "../parts/Fault.tsx";
import { Charts } from "./Charts.tsx";
import { Members } from "./Members.tsx";
import { Result } from "./Result.tsx";
import { changeRun, conflict, resume } from "./runs.ts";
import { RunSettings } from "./RunSettings.tsx";
import { advice, isTraining, run, speed, trainingFault } from "./state.ts";
import { storageFault } from "./storage.ts";
import { StoredRuns } from "./StoredRuns.tsx";
import { CORES, pause } from "./training.ts";

function MainButton({ summary }: { summary: Summary }): VNode {
  const keepGoing = async (): Promise<void> => {
    conflict.value = null;
    await changeRun("generations", String(2 * summary.done));
    await resume();
  };
  let text = summary.done ? "Resume" : "Start";
  let onClick: () => unknown = resume;
  if (isTraining.value) {
    text = "Pause";
    onClick = pause;
  } else if (summary.isFinished) {
    text = "Keep going";
    onClick = keepGoing;
  }
  return (
    <Button
      isMain
      icon={isTraining.value ? "pause" : "play"}
      disabled={Boolean(summary.fault)}
      onClick={onClick}
    >
      {text}
    </Button>
  );
}

function Fact({ name, value }: { name: string; value: string }): VNode {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{value}</dd>
    </div>
  );
}

function Progress({ summary }: { summary: Summary }): VNode {
  const { done, generations, kept, evolves } = summary;
  return (
    <div class="progress">
      <dl class="facts">
        <Fact
          name="generation"
          value={generations ? `${grouped(done)} of ${grouped(generations)}` : grouped(done)}
        />
        <Fact
          name={`${summary.validationUnit} in the best player's test games`}
          value={rounded(kept?.validation ?? null)}
        />
        {isTraining.value ? (
          <Fact
            name={`pieces a second, on ${counted(evolves ? CORES : 1, "core")}`}
            value={speed.value ? brief(speed.value) : "–"}
          />
        ) : (
          <Fact name="pieces played" value={brief(summary.pieces)} />
        )}
      </dl>
      <progress value={done} max={generations ?? done + 1} aria-label="Generations" />
    </div>
  );
}

export function Evolve(): VNode | null {
  const shown = run.value;
  if (!shown) return null;
  const { summary } = shown;
  return (
    <div class="columns evolve">
      <div class="stack">
        <section class="card hero">
          <h1>{summary.evolves ? "Evolve" : "Teach"} a Tetris player</h1>
          <p class="lede">
            {summary.evolves
              ? "A population plays, and the fittest breed. It all happens on this device."
              : "One brain plays, and learns from its own games."}
          </p>
          <MainButton summary={summary} />
          <Progress summary={summary} />
          <Fault>{summary.fault}</Fault>
          <Fault>{trainingFault.value}</Fault>
          <Fault>{storageFault.value}</Fault>
        </section>
        <Charts summary={summary} />
        {advice.value.map((text) => (
          <p key={text} class="advice">
            {text}
          </p>
        ))}
        <Members summary={summary} />
      </div>
      <aside class="stack">
        {summary.kept && <Result run={shown} />}
        <RunSettings summary={summary} />
        <StoredRuns shown={shown.id} />
      </aside>
    </div>
  );
}
