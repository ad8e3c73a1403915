// A run's two charts.

import type { VNode } from "preact";
import type { Summary } from "../engine/protocol.ts";
import { Chart, type Curve } from "./Chart.tsx";

const MOST_WEIGHTS = 9;
const CURVE_NAMES = { best: "best", mean: "mean", validation: "on test games" };

export function Charts({ summary }: { summary: Summary }): VNode {
  const { history, evolves, fitnessUnit, validationUnit, weights, weightsUnit } = summary;
  const axis = {
    generations: history.map(({ number }) => number),
    // The start of a long run must not shrink to a sliver.
    end: Math.min(summary.generations ?? Infinity, 2 ** Math.ceil(Math.log2(summary.done + 32))),
  };
  // A learner's own figures are errors rather than scores.
  const names = [
    ...(evolves ? (["best", "mean"] as const) : []),
    ...(!evolves || fitnessUnit === validationUnit ? (["validation"] as const) : []),
  ];
  const fitness = names.map((name) => ({
    name: CURVE_NAMES[name],
    values: history.map((each) => each[name]),
  }));
  const size = ({ values }: Curve): number => Math.abs(values.at(-1) ?? 0);
  const largest = weights.toSorted((one, other) => size(other) - size(one)).slice(0, MOST_WEIGHTS);
  return (
    <div class="charts">
      <Chart
        title="Fitness"
        unit={evolves ? fitnessUnit : validationUnit}
        {...axis}
        curves={fitness}
      />
      <Chart
        title={weights.length > MOST_WEIGHTS ? "Largest weights" : "Weights"}
        unit={`${history.length ? weightsUnit : "size"}, in the best player`}
        {...axis}
        curves={history.length ? weights.filter((curve) => largest.includes(curve)) : []}
      />
    </div>
  );
}
