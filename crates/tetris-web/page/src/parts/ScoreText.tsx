import type { VNode } from "preact";
import type { Scoring } from "../Scorer.ts";
import { Fault } from "./Fault.tsx";

/** A score with its interval, and how it was measured. */
export function ScoreText({
  scoring,
  of = "main",
}: {
  scoring: Scoring;
  of?: "main" | "pieces";
}): VNode {
  const { score, isCurrent, isWorking, fault } = scoring;
  const figure = score?.[of];
  const [mean, interval] = figure?.text.replace(/\)$/, "").split(" (") ?? [];
  return (
    <div class={isCurrent ? "score" : "score stale"} aria-busy={isWorking}>
      <Fault>{fault}</Fault>
      {!fault && (
        <>
          <p class="mean">
            <strong>{mean ?? "…"}</strong> {figure?.unit}
            {figure && <span class="help"> on average</span>}
          </p>
          <p class="interval">
            {interval && (figure?.hasUpperBound ? `95%: ${interval}` : interval)}
          </p>
          <p class="method">{score?.method ?? "scoring"}</p>
        </>
      )}
    </div>
  );
}
