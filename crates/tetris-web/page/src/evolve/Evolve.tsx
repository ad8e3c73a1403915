// The first screen: one press starts a run.

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Summary } from "../engine/requests.ts";
import { brief, counted, grouped, rounded } from "../figures.ts";
import { type Pairs, remember } from "../link.ts";
import { attempt } from "../notices.ts";
import { Button } from "../parts/Button.tsx";
import { Fault } from "../parts/Fault.tsx";
import { Charts } from "./Charts.tsx";
import { Members } from "./Members.tsx";
import { Result } from "./Result.tsx";
import { changeRun, newRun } from "./runs.ts";
import { RunSettings } from "./RunSettings.tsx";
import { advice, isTraining, run, speed } from "./state.ts";
import { StoredRuns } from "./StoredRuns.tsx";
import { CORES, pause, start } from "./training.ts";

function MainButton({ summary }: { summary: Summary }): VNode {
  const goOn = (): Promise<void> => changeRun("generations", String(2 * summary.done)).then(start);
  const [icon, text, onClick] = isTraining.value
    ? (["pause", "Pause", pause] as const)
    : summary.isFinished
      ? (["play", "Keep going", goOn] as const)
      : (["play", summary.done ? "Resume" : "Start", start] as const);
  return (
    <Button isMain icon={icon} disabled={Boolean(summary.fault)} onClick={onClick}>
      {text}
    </Button>
  );
}

function Progress({ summary }: { summary: Summary }): VNode {
  const { done, generations, kept } = summary;
  const facts = [
    ["generation", generations ? `${grouped(done)} of ${grouped(generations)}` : grouped(done)],
    [`${summary.validationUnit}, validated`, rounded(kept?.validation ?? null)],
    isTraining.value
      ? [
          `pieces a second, ${counted(summary.evolves ? CORES : 1, "core")}`,
          speed.value ? brief(speed.value) : "–",
        ]
      : ["pieces played", brief(summary.pieces)],
  ];
  return (
    <div class="progress">
      <dl class="facts">
        {facts.map(([name, value], place) => (
          <div key={place}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <progress value={done} max={generations ?? done + 1} aria-label="Generations" />
    </div>
  );
}

export function Evolve({ pairs }: { pairs: Pairs }): VNode | null {
  const [fault, setFault] = useState("");
  useEffect(() => {
    if (!pairs.length) return;
    const recipe = pairs.find(([key]) => key === "recipe")?.[1] ?? "genetic";
    const made = newRun(
      recipe,
      pairs.filter(([key]) => key !== "recipe"),
    );
    // Without the link's settings in the address, a reload goes on with the run.
    attempt(
      made.then(() => remember("evolve", [])),
      (cause) => setFault(`This link cannot be followed: ${cause}`),
    );
  }, [pairs]);
  const shown = run.value;
  if (!shown) return null;
  const { summary } = shown;
  return (
    <div class="columns">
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
          <Fault>{fault || summary.fault}</Fault>
          {advice.value.map((text) => (
            <p key={text} class="advice">
              {text}
            </p>
          ))}
        </section>
        {summary.kept && !isTraining.value && <Result run={shown} />}
        <Members run={shown} />
        <Charts summary={summary} />
      </div>
      <aside class="stack">
        <RunSettings summary={summary} />
        <StoredRuns shown={shown.id} />
      </aside>
    </div>
  );
}
